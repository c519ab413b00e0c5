# shellcheck shell=bash disable=SC2154
# The tests under sanitizers. Each kind is a function sanitize_KIND.

# The GoogleTest programs and the fuzzers' corpora, under AddressSanitizer and
# UndefinedBehaviorSanitizer. They are built beside the fuzzers, whose libraries they share. The
# prover's tests are left out, since their time is Z3's, and busy_test, which is slow even without.
sanitize_address() {
  local folder=$root/build-fuzz programs
  need "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${FUZZ_PACKAGES[@]}"
  configure_for_clang "$folder" -DCATSPEC_TESTS=ON
  mapfile -t programs < <(ninja -C "$folder" -t targets all |
    sed -nE '/^(cmake_|prove_test|busy_test)/d; s/^([a-z_]+_(test|fuzzer)): phony$/\1/p')
  compile "$folder" "${programs[@]}"
  CATSPEC_FULL='' UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1} ctest --test-dir "$folder" \
    --parallel "$jobs" --output-on-failure --no-tests=error \
    --tests-regex "^($(IFS='|' && echo "${programs[*]%_test}"))\."
}

# The concurrent tests under ThreadSanitizer: races_test has the races, crashes and jobs on our own
# catalogs, and process_test has the clients of an adapter and its kill. Nothing else is built.
sanitize_thread() {
  local folder=$root/build-threads fixed_addresses=()
  need "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
  configure "$folder" -DCATSPEC_TESTS=ON -DCMAKE_BUILD_TYPE=Threads
  compile "$folder" races_test process_test
  # The ThreadSanitizer of g++ 12 cannot start where the kernel spreads addresses widely.
  if setarch --addr-no-randomize true 2>/dev/null; then
    fixed_addresses=(setarch --addr-no-randomize)
  fi
  CATSPEC_FULL='' "${fixed_addresses[@]}" ctest --test-dir "$folder" --parallel "$jobs" \
    --output-on-failure --no-tests=error --tests-regex '^(races|process)\.'
}

dev_sanitize() {
  local kind kinds
  mapfile -t kinds < <(compgen -A function sanitize_)
  kinds=("${kinds[@]#sanitize_}")
  (($# > 0)) || set -- "${kinds[@]}"
  for kind; do
    [[ " ${kinds[*]} " == *" $kind "* ]] ||
      fail "no sanitizer is called $kind; the kinds are: ${kinds[*]}"
  done
  for kind; do
    say "sanitize $kind"
    "sanitize_$kind"
  done
}
