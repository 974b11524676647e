#!/bin/sh
# run.sh TARGET SECONDS [OPTION...]: runs one target under libFuzzer, seeded from the test programs. What it learns
# stays in build/fuzz/corpus for the next run, and an input that fails is left in build/fuzz/finds.
set -eu
target=$1 seconds=$2
shift 2
corpus=build/fuzz/corpus/$target
[ "$target" = ptx ] && suffix=ptx || suffix=cu
mkdir -p "$corpus" build/fuzz/finds
find tests/programs tests/fuzz/finds -name "*.$suffix" -exec cp {} "$corpus" \;
# The stack is as large as the core's, times what the sanitizers add to a frame.
ulimit -s 65536
exec "build/fuzz/$target" "$corpus" -max_total_time="$seconds" -max_len=12000 -timeout=20 -entropic_scale_per_exec_time=1 -print_final_stats=1 \
  -artifact_prefix="build/fuzz/finds/$target-" "$@"
