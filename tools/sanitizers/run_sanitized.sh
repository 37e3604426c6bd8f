#!/usr/bin/env bash
# Runs each test of --config=asan:  run_sanitized.sh PROGRAM [ARGUMENT...]
here=$TEST_SRCDIR/$TEST_WORKSPACE/tools/sanitizers

# A collector must find objects' addresses on the real stack. The exit code is one that no test
# takes for an ordinary refusal.
export ASAN_OPTIONS=detect_stack_use_after_return=0:exitcode=99
# Unless it suspends preemptively, Mono copies stretches of the stack, red zones and all.
[[ $MONO_THREADS_SUSPEND == preemptive ]] || ASAN_OPTIONS+=:suppressions=$here/stack_copies.txt
export LSAN_OPTIONS=suppressions=$here/leaks.txt:print_suppressions=0
export UBSAN_OPTIONS=print_stacktrace=1:exitcode=99
PATH=$here/bin:$PATH exec "$@"
