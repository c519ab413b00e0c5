# shellcheck shell=bash disable=SC2154
# Building and running the libFuzzer targets. Each says what it tests, in fuzz/targets.

readonly fuzz_build=$root/build-fuzz

# The seconds in a time such as 90, 60s, 5m or 1h.
seconds_in() {
  [[ $1 =~ ^([1-9][0-9]*)([smh]?)$ ]] || fail "$1 is no time; write it as 60s, 5m or 1h"
  case ${BASH_REMATCH[2]} in
    h) echo $((BASH_REMATCH[1] * 3600)) ;;
    m) echo $((BASH_REMATCH[1] * 60)) ;;
    *) echo "${BASH_REMATCH[1]}" ;;
  esac
}

# summarize_fuzz_log TARGET LOG: one line, from libFuzzer's last line of progress.
summarize_fuzz_log() {
  awk -v target="$1" '
    /^#[0-9]+.* cov: / {
      runs = substr($1, 2)
      for (i = 1; i < NF; i++) figure[$i] = $(i + 1) + 0
    }
    END {
      printf "%-16s ok      %9d runs %6d edges %6d features %5d inputs kept\n",
        target, runs, figure["cov:"], figure["ft:"], figure["corp:"]
    }' "$2"
}

# explain_fuzz_failure TARGET LOG
explain_fuzz_failure() {
  local input
  input=$(sed -n 's/.*Test unit written to //p' "$2")
  printf '%-16s FAILED\n' "$1"
  # Our own messages say all; a sanitizer's needs its stack.
  if grep -q '^catspec: ' "$2"; then
    sed -n '/^==[0-9]*==/q; /^catspec: /,$p' "$2"
  else
    grep -v '^#[0-9]' "$2" | grep -m 1 -A 30 -E 'ERROR|runtime error|terminate called|Assertion' ||
      tail -n 30 "$2"
  fi
  [[ -z $input ]] || echo "  To run the input again: build-fuzz/bin/$1_fuzzer $input"
  echo "  The whole log is ${2#"$root"/}"
}

# fuzz_target TARGET SECONDS
fuzz_target() {
  local log=$fuzz_build/logs/$1.log dictionary=$root/fuzz/targets/$1.dict scratch status=0 report
  local corpus=$fuzz_build/corpus/$1${CATSPEC_FUZZ_SPECIMEN:+-$CATSPEC_FUZZ_SPECIMEN}
  local options=("-max_total_time=$2" -timeout=120 -print_funcs=0
    "-artifact_prefix=$fuzz_build/findings/$1-")
  [[ ! -f $dictionary ]] || options+=("-dict=$dictionary")
  mkdir -p "$corpus"
  # In memory where that can be had, since several targets write files for each input.
  scratch=$(mktemp -d -p /dev/shm 2>/dev/null || mktemp -d)
  TMPDIR=$scratch UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1} "$fuzz_build/bin/$1_fuzzer" \
    "${options[@]}" "$corpus" "$root/tests/fuzz/corpus/$1" >"$log" 2>&1 || status=$?
  rm -rf "$scratch"
  if ((status == 0)); then
    summarize_fuzz_log "$1" "$log"
  else
    # In one piece, since another target may be printing.
    report=$(explain_fuzz_failure "$1" "$log")
    printf '%s\n' "$report"
    return 1
  fi
}

dev_fuzz() {
  local seconds=60 argument target process known targets=() running=() failures=0
  known=("$root"/fuzz/targets/*_fuzzer.cpp)
  known=("${known[@]##*/}")
  known=("${known[@]%_fuzzer.cpp}")
  for argument; do
    if [[ $argument == [0-9]* ]]; then
      seconds=$(seconds_in "$argument")
    else
      [[ " ${known[*]} " == *" $argument "* ]] ||
        fail "no fuzz target is called $argument; the targets are: ${known[*]}"
      targets+=("$argument")
    fi
  done
  ((${#targets[@]} > 0)) || targets=("${known[@]}")

  need "${BUILD_PACKAGES[@]}" "${FUZZ_PACKAGES[@]}"
  configure_for_clang "$fuzz_build"
  compile "$fuzz_build" "${targets[@]/%/_fuzzer}"
  mkdir -p "$fuzz_build/findings" "$fuzz_build/logs"
  cd "$fuzz_build/findings" || exit 2
  say "fuzzing each target for ${seconds}s, up to $jobs at a time"
  # All get the same time, so the oldest is the next to end.
  for target in "${targets[@]}"; do
    if ((${#running[@]} >= jobs)); then
      wait "${running[0]}" || failures=$((failures + 1))
      running=("${running[@]:1}")
    fi
    fuzz_target "$target" "$seconds" &
    running+=($!)
  done
  for process in "${running[@]}"; do
    wait "$process" || failures=$((failures + 1))
  done
  if ((failures > 0)); then
    say "$failures of ${#targets[@]} fuzz targets failed; what they found is in build-fuzz/findings"
    exit 1
  fi
}
