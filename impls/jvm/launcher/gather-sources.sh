#!/usr/bin/env bash
# gather-sources.sh SPARK_VERSION DIR JAVA SPARK_CLASSPATH: puts the bridge's sources for that Spark
# into DIR. As in a multi-release jar, a class comes from the newest src/spark-V whose V is not later
# than the version.
set -euo pipefail

version=${1%%[!0-9.]*}
launcher=$(dirname "${BASH_SOURCE[0]}")

reached() { printf '%s\n' "$1" "$version" | sort -C -t . -k 1,1n -k 2,2n -k 3,3n; }

rm -rf "$2/catspec"
mkdir -p "$2"
for layer in "$launcher"/../src/{main,spark-*}; do
  if [[ $layer == */main ]] || reached "${layer##*/spark-}"; then
    cp -R "$layer/java/." "$2"
    chmod -R u+w "$2"
  fi
done
if reached 4.1; then
  "$3" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp "$4" "$launcher/WriteRecorders.java" "$2"
fi
