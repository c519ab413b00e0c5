# shellcheck shell=bash disable=SC2154
# Configuring and compiling.

readonly build=$root/build
readonly jobs=${CATSPEC_JOBS:-$(getconf _NPROCESSORS_ONLN)}

# With these, clones and worktrees share what they compile.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

# Prints the options that a new build folder starts with, one to a line.
first_options() {
  echo -DCATSPEC_TESTS=OFF
  [[ -z ${CI:-} ]] || echo -DCATSPEC_WERROR=ON
  ! has_program ccache || echo -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
  ! has_program mold || echo -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=mold
  [[ -n ${CXX:-}${CXXFLAGS:-} ]] || echo -DCMAKE_CXX_FLAGS=-fmax-errors=12
}

# g++ has std::expected from version 12.
choose_compiler() {
  local version
  [[ -z ${CXX:-} ]] || return 0
  version=$(c++ -dumpversion)
  if ((${version%%.*} < 12)); then
    need g++-12:g++-12
    export CXX=g++-12
  fi
}

# configure FOLDER [OPTION...]: prints CMake's output only if it fails.
configure() {
  local folder=$1 options=() output
  shift
  if [[ ! -f $folder/CMakeCache.txt ]]; then
    choose_compiler
    mapfile -t options < <(first_options)
    options+=(-G Ninja)
  fi
  if ! output=$(cmake -S "$root" -B "$folder" "${options[@]}" "$@" 2>&1); then
    printf '%s\n' "$output" >&2
    has_apt || say "the build needs what Debian calls ${BUILD_PACKAGES[*]%:*};" \
      "the tests also need ${TEST_PACKAGES[*]%:*}"
    fail "CMake could not configure ${folder#"$root"/}"
  fi
}

# compile FOLDER TARGET...: prints nothing if there is nothing to do.
compile() {
  local folder=$1
  shift
  cmake --build "$folder" --parallel "$jobs" --target "$@" |
    sed --unbuffered -e '/^ninja: no work to do/d' -e '/Re-checking globbed directories/d' ||
    fail "the build failed"
}

build_command() {
  need "${BUILD_PACKAGES[@]}"
  [[ -f $build/build.ninja ]] || configure "$build"
  [[ -x $build/bin/catspec ]] || say "building catspec, which takes some minutes the first time"
  compile "$build" catspec
}

# All that `cmake --install` takes.
build_installable() {
  build_command
  compile "$build" catspec_installable
}

# build_with_tests TARGET...
build_with_tests() {
  need "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
  configure "$build" -DCATSPEC_TESTS=ON "-DCATSPEC_PYTHON=$venv/bin/python"
  compile "$build" "$@"
}

# configure_for_clang FOLDER [OPTION...]: with the fuzzers, which only clang can build.
configure_for_clang() {
  CXX=clang++-19 configure "$1" -DCMAKE_BUILD_TYPE=Fuzz -DCATSPEC_WERROR=OFF "${@:2}"
}

# build_wheel FOLDER: of the finished build, with its shared libraries. Prints the wheel's path.
build_wheel() {
  local plain compiled_in output tag tagged
  use_python_environment
  compiled_in=$(printf '%s\n' "${BUILD_PACKAGES[@]}" | grep -e '-dev$' | paste -s -d ';')
  output=$(python -m build --wheel --no-isolation --outdir "$1" -Ccmake.source-dir=cmake/wheel \
    "-Ccmake.define.CATSPEC_BUILD=$build" "-Ccmake.define.CATSPEC_BUILD_PACKAGES=$compiled_in" \
    -Cmessages.after-failure= "$root" 2>&1) || fail "the wheel could not be built: $output"
  plain=("$1"/*.whl)
  tag=$(auditwheel show --json "${plain[0]}" 2>/dev/null | jq --raw-output .overall_tag) || tag=''
  [[ $tag == manylinux* ]] || fail "the wheel fits no manylinux tag; see: auditwheel show ${plain[0]}"
  tagged=$(wheel tags --remove --platform-tag "$tag" "${plain[0]}") || fail "could not tag the wheel"
  echo "$1/$tagged"
}
