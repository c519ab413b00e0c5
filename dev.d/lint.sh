# shellcheck shell=bash disable=SC2154
# The linters. Each runs at the top of the repository, and any warning fails it.

# files PATTERN...: those that git has or would add, less the programs that catspec wrote.
files() {
  local file
  git ls-files --cached --others --exclude-standard -- "$@" | while IFS= read -r file; do
    [[ ! -f $file || $file == scoreboard/results/* ]] || printf '%s\n' "$file"
  done
}

# sources EXTENSION INTERPRETER: files with that extension, and scripts without any.
sources() {
  local file first
  files "*.$1"
  files | grep -E '(^|/)[^./]+$' | while IFS= read -r file; do
    IFS= read -r -n 80 first <"$file" || true
    [[ $first != '#!'*$2* ]] || printf '%s\n' "$file"
  done
}

lint_format() {
  need clang-format-19:clang-format-19
  files '*.h' '*.cpp' | xargs clang-format-19 --dry-run -Werror
}

lint_python() {
  local folder all typed
  use_python_environment
  mapfile -t all < <(sources py python)
  ruff check --quiet "${all[@]}"
  ruff format --quiet --check "${all[@]}"
  # Folder by folder, since modules in different ones may share a name. Tests need no types.
  for folder in $(printf '%s\n' "${all[@]%%/*}" | sort -u | grep -vx tests); do
    mapfile -t typed < <(printf '%s\n' "${all[@]}" | grep -E "^$folder(/|$)")
    mypy --strict --scripts-are-modules --no-error-summary "${typed[@]}"
  done
  mypy --strict --no-error-summary tests/bench/rest/*.py
}

lint_shell() {
  need shellcheck:shellcheck
  sources sh sh | xargs shellcheck --external-sources
}

lint_workflows() {
  # actionlint hands each script of a workflow to ShellCheck.
  need shellcheck:shellcheck
  use_actionlint
  actionlint examples/github-actions/*.yml
}

lint_java() {
  need "${JAVA_PACKAGES[@]}"
  # Between them these three compile the sources for every release, but for two classes of 3.5.0.
  mvn --quiet --batch-mode --file impls/jvm compile -Dspark.version=3.5.10 -Dscala.version=2.12
  mvn --quiet --batch-mode --file impls/jvm compile -Dspark.version=4.1.2
  mvn --quiet --batch-mode --file impls/jvm compile checkstyle:check -Dspark.version=4.3.0
  # Installing the kit compiles it, with every warning as an error.
  tests/bench/rest/kit/run.sh --install
  mvn --quiet --batch-mode --file tests/bench/rest/kit checkstyle:check
}

lint_go() {
  local adapter=scoreboard/adapters/iceberg-go
  need golang-go:go
  # gofmt exits with 0 even if it would change something.
  diff /dev/null <(gofmt -d "$adapter")
  CGO_ENABLED=0 go vet -C "$adapter" .
}

lint_tidy() {
  need "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${LINT_PACKAGES[@]}" "${FUZZ_PACKAGES[@]}" \
    python3:python3
  configure_for_clang "$root/build-lint" -DCATSPEC_TESTS=ON
  python3 dev.d/tidy.py --jobs "$jobs" --only "${CATSPEC_TIDY_ONLY:-}" build-lint
}

dev_lint() {
  local linter status failed=()
  (($# > 0)) || set -- format python shell workflows java go tidy
  cd "$root" || exit 2
  need git:git
  for linter; do
    declare -F "lint_$linter" >/dev/null || fail "no linter is called $linter; see ./dev --help"
  done
  for linter; do
    say "lint $linter"
    # In a condition, bash would ignore all failures but the last.
    set +e
    (
      set -e
      "lint_$linter"
    )
    status=$?
    set -e
    ((status == 0)) || failed+=("$linter")
  done
  if ((${#failed[@]} > 0)); then
    say "these linters found faults: ${failed[*]}"
    exit 1
  fi
}
