#!/usr/bin/env bash
# Nessie's Iceberg REST catalog, with moto as its S3, on loopback and without telemetry. It answers
# on BASE_PORT and uses the two ports after it.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

version=0.99.0
jar=$cache/nessie-$version/nessie-quarkus-$version-runner.jar

# Sets $java.
find_java() {
  local settings
  for java in java ${JAVA_HOME:+"$JAVA_HOME/bin/java"} /usr/lib/jvm/*/bin/java; do
    settings=$("$java" -XshowSettings:properties -version 2>&1) || continue
    if [[ $settings =~ java\.specification\.version\ =\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 21)); then
      return
    fi
  done
  fail "Nessie needs Java 21 or later, and there is none on PATH, in JAVA_HOME or in /usr/lib/jvm"
}

# It leaves a marker, so that an install that was cut short is done again.
install_server() {
  find_java
  if [[ ! -f $jar.installed ]]; then
    need mvn "to fetch Nessie $version"
    rm -f "$jar"
    (cd "$cache" && mvn --batch-mode --quiet dependency:copy -DoutputDirectory="${jar%/*}" \
      -Dartifact="org.projectnessie.nessie:nessie-quarkus:$version:jar:runner")
    touch "$jar.installed"
  fi
  install_moto
}

prepare "$@"
need_free_ports 3
url=http://127.0.0.1:$port/iceberg
s3_port=$((port + 2))
s3=nessie.catalog.service.s3.default-options

start_moto "$s3_port"
moto=$server

log=$store/server.log
start "$java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Djava.io.tmpdir="$store" \
  -Dquarkus.http.host=127.0.0.1 -Dquarkus.http.port="$port" \
  -Dquarkus.management.host=127.0.0.1 -Dquarkus.management.port=$((port + 1)) \
  -Dquarkus.otel.sdk.disabled=true \
  -Dnessie.catalog.default-warehouse=wh -Dnessie.catalog.warehouses.wh.location=s3://lake/nessie \
  -D"$s3.endpoint=http://127.0.0.1:$s3_port" -D"$s3.path-style-access=true" \
  -D"$s3.region=us-east-1" -D"$s3.access-key=urn:nessie-secret:quarkus:moto" \
  -Dmoto.name=dummy -Dmoto.secret=dummy -jar "$jar"
# `start` arranges to end only the process that it started last.
trap 'kill -KILL "$server" "$moto" 2>/dev/null || :; wait 2>/dev/null' EXIT
await "$url/v1/config"
serve "$url"
