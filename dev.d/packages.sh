# shellcheck shell=bash disable=SC2034,SC2154
# What each job needs, and installing it.

# Each entry is a Debian package. With `:PROGRAM`, it is not needed where that program is on PATH.
readonly BUILD_PACKAGES=(g++:c++ cmake:cmake ninja-build:ninja pkg-config:pkg-config ccache
  libboost-dev libcli11-dev libcurl4-openssl-dev:curl-config libfmt-dev librapidcheck-dev
  libkainjow-mustache-dev libmimalloc-dev libpugixml-dev libsqlite3-dev libtomlplusplus-dev
  libutf8proc-dev nlohmann-json3-dev rapidjson-dev zlib1g-dev)
readonly PROOF_PACKAGES=(libz3-dev)
readonly TEST_PACKAGES=("${PROOF_PACKAGES[@]}" libbenchmark-dev libcpp-httplib-dev libgmock-dev
  libgtest-dev libssl-dev curl:curl jq:jq openssl:openssl)
readonly FUZZ_PACKAGES=(clang-19:clang++-19 libclang-rt-19-dev llvm-19:llvm-symbolizer-19)
readonly LINT_PACKAGES=(clang-19:clang++-19 clang-format-19:clang-format-19
  clang-tidy-19:clang-tidy-19 git:git shellcheck:shellcheck)
readonly COVERAGE_PACKAGES=(lcov:lcov libjson-xs-perl)
readonly JAVA_PACKAGES=(default-jdk-headless:javac maven:mvn)
readonly REAL_CATALOG_PACKAGES=(curl:curl jq:jq)
readonly PACKAGING_PACKAGES=(dpkg-dev:dpkg-shlibdeps file:file git:git jq:jq openssl:openssl)
readonly BROWSER_PACKAGES=(chromium:chromium)

# Debian has no actionlint. Debian 12's Go 1.19 can build this version.
readonly ACTIONLINT_VERSION=v1.7.7

readonly venv=$root/build/venv

has_program() { command -v "$1" >/dev/null; }

has_apt() { has_program apt-get && has_program dpkg-query; }

# Without dpkg a library cannot be looked for, and is left for CMake to miss.
is_installed() {
  if [[ $1 == *:* ]]; then
    has_program "${1#*:}"
  else
    ! has_apt || [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
  fi
}

# need ENTRY...: installs those that are missing, or else names them.
need() {
  local entry missing=() as_root=()
  for entry; do
    is_installed "$entry" || [[ " ${missing[*]} " == *" ${entry%:*} "* ]] || missing+=("${entry%:*}")
  done
  ((${#missing[@]} > 0)) || return 0
  has_apt || fail "install what Debian calls ${missing[*]}, and try again"
  if (($(id -u) != 0)); then
    has_program sudo || fail "as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  {
    "${as_root[@]}" apt-get update -qq || say "apt-get update failed; going on with the old lists"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq --yes --no-install-recommends "${missing[@]}"
  } </dev/null >&2 || fail "could not install ${missing[*]}"
}

# Puts actionlint on PATH, built once from Go's module proxy unless it is there already.
use_actionlint() {
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/catspec/actionlint-$ACTIONLINT_VERSION
  ! has_program actionlint || return 0
  if [[ ! -x $folder/actionlint ]]; then
    need golang-go:go
    say "building actionlint $ACTIONLINT_VERSION into $folder"
    CGO_ENABLED=0 GOBIN=$folder go install \
      "github.com/rhysd/actionlint/cmd/actionlint@$ACTIONLINT_VERSION" </dev/null >&2
  fi
  export PATH=$folder:$PATH
}

has_python_module() {
  python3 -c 'import importlib.util, sys; sys.exit(not importlib.util.find_spec(sys.argv[1]))' \
    "$1" 2>/dev/null
}

# Brings build/venv up to requirements-dev.txt, and puts it first on PATH.
use_python_environment() {
  local wanted=$root/requirements-dev.txt installed=$venv.installed
  if [[ ! -x $venv/bin/pip ]]; then
    need python3:python3
    has_python_module ensurepip || need python3-venv
    rm -f "$installed"
    python3 -m venv "$venv" >&2
  fi
  if ! cmp --silent "$wanted" "$installed"; then
    say "installing requirements-dev.txt into build/venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
      --requirement "$wanted" </dev/null >&2
    cp "$wanted" "$installed"
  fi
  export PATH=$venv/bin:$PATH
}
