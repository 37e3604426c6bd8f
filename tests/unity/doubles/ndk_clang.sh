#!/usr/bin/env bash
# A stand-in for the NDK's clang++, which is not packaged. It is a real Clang and LLD, but targets
# Linux on the same processors, and so has glibc and libstdc++ in place of Android's libraries.
set -euo pipefail
arguments=()
for argument; do
  case $argument in
    --target=aarch64-linux-android22) arguments+=(--target=aarch64-linux-gnu) ;;
    --target=x86_64-linux-android22) arguments+=(--target=x86_64-linux-gnu) ;;
    --target=armv7a-linux-androideabi22)
      arguments+=(--target=arm-linux-gnueabi -march=armv7-a -mfloat-abi=softfp)
      ;;
    -shared) arguments+=(-shared -fuse-ld=lld -static-libgcc) ;;
    *) arguments+=("$argument") ;;
  esac
done
exec clang++ "${arguments[@]}"
