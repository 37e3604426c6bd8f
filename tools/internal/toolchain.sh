# shellcheck shell=bash
# Finds Bazel, buildifier and ruff, and installs them for this user. Sourced by the other scripts.
# shellcheck disable=SC2034  # They read `bazel`, `buildifier` and `ruff`.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
bazel_version=$(<"$root/.bazelversion")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/zmeta
conda_prefix=$cache/bazel-$bazel_version
npm_prefix=$cache/npm
ruff_version=0.16
ruff_prefix=$cache/ruff-$ruff_version

die() {
  printf '%s\n' "$@" >&2
  exit 1
}

have() { command -v "$1" >/dev/null; }

# conda-forge's `bazel` wrapper splits arguments at spaces, and its server crashes on an older JDK.
use_conda_bazel() {
  local prefix=$1
  local install_bases=("$prefix"/share/bazel/install/*/)
  bazel=("$prefix/bin/bazel-real" "--server_javabase=$prefix/lib/jvm"
    "--install_base=${install_bases[0]%/}")
}

# Sets the array `bazel` to the command that runs the pinned version.
find_bazel() {
  local path
  if [[ -e $conda_prefix/.complete ]]; then
    use_conda_bazel "$conda_prefix"
  elif path=$(PATH=$PATH:$npm_prefix/bin command -v bazelisk); then
    bazel=("$path")
  elif path=$(command -v bazel) &&
    [[ $(cd "$root" && "$path" --version 2>/dev/null) == "bazel $bazel_version"* ]]; then
    bazel=("$path")
    if [[ -x $path-real && -d ${path%/bin/bazel}/conda-meta ]]; then
      use_conda_bazel "${path%/bin/bazel}"
    fi
  else
    return 1
  fi
}

# Sets `buildifier` to its path.
find_buildifier() {
  buildifier=$(PATH=$conda_prefix/bin:$PATH:$npm_prefix/bin command -v buildifier)
}

install_from_conda() {
  have micromamba || return 1
  rm -rf "$conda_prefix"
  micromamba create --quiet --yes --prefix "$conda_prefix" --override-channels -c conda-forge \
    "bazel=$bazel_version" openjdk=21 buildifier || return 1
  # Bazel calls its installation corrupt unless the files are dated in the future.
  find "$conda_prefix/share/bazel/install" -type f -exec touch -d '+10 years' {} + &&
    touch "$conda_prefix/.complete"
}

install_from_npm() {
  have npm && npm install --silent --global --prefix "$npm_prefix" @bazel/bazelisk @bazel/buildifier
}

# Installs both programs. The lock lets several checkouts start at once.
install_bazel() {
  mkdir -p "$cache"
  (
    flock 9
    find_bazel && find_buildifier && exit
    echo "Installing Bazel $bazel_version and buildifier in $cache"
    install_from_conda || install_from_npm
  ) 9>"$cache/install.lock" >&2 </dev/null ||
    die "Cannot install Bazel $bazel_version and buildifier." \
      "Put them on PATH (bazelisk will do for Bazel), or install micromamba or npm and try again."
}

# Sets `ruff` to its path.
find_ruff() {
  ruff=$(PATH=$ruff_prefix/bin:$PATH command -v ruff)
}

install_ruff() {
  if ! have micromamba; then
    echo "Cannot install ruff. Put it on PATH, or install micromamba and try again." >&2
    return 1
  fi
  micromamba create --quiet --yes --prefix "$ruff_prefix" --override-channels -c conda-forge \
    "ruff=$ruff_version" >&2 </dev/null && find_ruff
}
