#!/usr/bin/env bash
# moto, which stands in for AWS Glue and S3, on loopback. It answers on BASE_PORT and has a bucket `lake`.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

install_server() { install_moto; }

prepare "$@"
need_free_ports 1
start_moto "$port"
serve "http://127.0.0.1:$port"
