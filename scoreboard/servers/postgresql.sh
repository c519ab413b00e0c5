#!/usr/bin/env bash
# PostgreSQL, on loopback. It answers on BASE_PORT, to the user `postgres` with the password in PGPASSWORD.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

install_server() {
  local found=(/usr/lib/postgresql/*/bin/initdb)
  [[ -x ${found[-1]} ]] || fail "PostgreSQL is missing; install Debian's package postgresql"
  programs=${found[-1]%/*}
}

prepare "$@"
need_free_ports 1
[[ -n ${PGPASSWORD:-} ]] || fail "set PGPASSWORD to the password that the server is to have"

# PostgreSQL refuses to run as root, and another user may not reach the scratch folder.
data=$(mktemp -d /tmp/catspec-postgresql.XXXXXX)
trap 'rm -rf "$data"' EXIT
as_owner=(env --chdir "$data")
printf '%s\n' "$PGPASSWORD" >"$data/password"
if ((EUID == 0)); then
  chown -R nobody "$data"
  as_owner+=(setpriv --reuid nobody --regid nogroup --clear-groups)
fi
"${as_owner[@]}" "$programs/initdb" --pgdata cluster --username postgres --pwfile password \
  --auth scram-sha-256 --encoding UTF8 --locale C.UTF-8 --no-sync >"$log" 2>&1 ||
  fail "initdb failed; its log is $log"

start "${as_owner[@]}" "$programs/postgres" -D cluster -h 127.0.0.1 -p "$port" -k '' -F
# SIGQUIT also ends the server's children.
trap 'kill -QUIT "$server" 2>/dev/null && wait "$server" || :; rm -rf "$data"' EXIT
await_command "$programs/pg_isready" --quiet --host 127.0.0.1 --port "$port"
serve "jdbc:postgresql://127.0.0.1:$port/postgres"
