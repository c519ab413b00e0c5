# shellcheck shell=bash
# What the server scripts share. Each is called as `SCRIPT SCRATCH_FOLDER BASE_PORT`, or as
# `SCRIPT --install` to install and start nothing.

cache=${CATSPEC_SERVER_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/catspec/servers}
mkdir -p "$cache"
cache=$(cd "$cache" && pwd)

fail() {
  printf '%s: %s\n' "${0##*/}" "$1" >&2
  exit 2
}

# need PROGRAM PURPOSE
need() {
  command -v "$1" >/dev/null || fail "$1 is missing; it is needed $2"
}

# Calls the script's `install_server`, and sets $port, $store (a new folder) and $log.
prepare() {
  if [[ $# -eq 1 && $1 == --install ]]; then
    install_server >&2
    exit 0
  fi
  [[ $# -eq 2 && $2 =~ ^[1-9][0-9]{0,4}$ && $2 -le 65500 ]] ||
    fail "usage: ${0##*/} SCRATCH_FOLDER BASE_PORT | --install"
  need curl "to see when the server is ready"
  install_server >&2
  port=$2
  mkdir -p -- "$1"
  store=$(mktemp -d "$(cd -- "$1" && pwd)/store.XXXXXX")
  log=$store/server.log
}

# need_free_ports COUNT: from $port on. Otherwise another server could be taken for ours.
need_free_ports() {
  local candidate
  for ((candidate = port; candidate < port + $1; candidate++)); do
    if (: <>"/dev/tcp/127.0.0.1/$candidate") 2>/dev/null; then
      fail "port $candidate is in use"
    fi
  done
}

# start COMMAND...: runs the server until this script ends. Its store is scratch, so it is given no
# time to shut down.
start() {
  (cd "$store" && exec "$@") >"$log" 2>&1 &
  server=$!
  trap 'kill -KILL "$server" 2>/dev/null && wait "$server" 2>/dev/null || :' EXIT
  trap 'exit 0' HUP INT TERM
}

# await CURL_ARGUMENT...: repeats a request until it succeeds.
await() {
  await_command curl --silent --fail --noproxy '*' --max-time 10 --output /dev/null "$@"
}

# await_command COMMAND...: repeats it until it succeeds, for two minutes at most.
await_command() {
  local deadline=$((SECONDS + 120))
  until "$@"; do
    if ! kill -0 "$server" 2>/dev/null || ((SECONDS > deadline)); then
      tail -n 20 "$log" >&2
      fail "the server did not start; its log is $log"
    fi
    sleep 0.5
  done
}

# serve URL: announces the server and stays with it.
serve() {
  printf 'ready %s\n' "$1"
  wait "$server" || fail "the server ended; its log is $log"
}

moto_version=5.2.7
moto_home=$cache/moto-$moto_version

# It leaves a marker, so that an install that was cut short is done again.
install_moto() {
  [[ ! -f $moto_home/installed ]] || return 0
  need python3 "to install moto $moto_version"
  python3 -m venv --clear "$moto_home"
  "$moto_home/bin/pip" install --quiet --disable-pip-version-check "moto[server]==$moto_version"
  touch "$moto_home/installed"
}

# start_moto PORT: with a bucket `lake`. From here on, no process is to look for real credentials.
start_moto() {
  unset AWS_PROFILE AWS_SESSION_TOKEN
  export AWS_EC2_METADATA_DISABLED=true AWS_ACCESS_KEY_ID=dummy AWS_SECRET_ACCESS_KEY=dummy
  log=$store/moto.log
  start "$moto_home/bin/moto_server" --host 127.0.0.1 --port "$1"
  await --request PUT "http://127.0.0.1:$1/lake"
}
