# shellcheck shell=bash disable=SC2034,SC2154
# Finds the JDK, and builds the bridge with it.

# These JVMs are short-lived or wait on a catalog, so a quick start matters more than peak speed.
readonly QUICK_JVM=(-XX:TieredStopAtLevel=1 -XX:+UseSerialGC)

# Sets java, jdk (its folder) and java_options.
find_java() {
  local package release='' extra=()
  if [[ -n ${JAVA_HOME:-} ]]; then
    java=$(absolute "$JAVA_HOME")/bin/java
    [[ -x $java ]] || fail "JAVA_HOME is $JAVA_HOME, which has no bin/java"
  else
    java=$(command -v java) || fail "Java is not on the PATH; install a JDK 17 or later, or set JAVA_HOME"
  fi
  jdk=$(dirname "$(readlink -f "$java")")
  [[ ! -f $jdk/../release ]] || release=$(sed -n -E 's/^JAVA_VERSION="(1\.)?([0-9]+).*/\2/p' "$jdk/../release")
  ((${release:-17} >= 17)) ||
    fail "$java is Java $release; the bridge needs a JDK 17 or later, on Spark 3.5 too, so set JAVA_HOME to one"

  java_options=("${QUICK_JVM[@]}" -XX:+DisplayVMOutputToStderr -Xss8m -Dfile.encoding=UTF-8
    "-Dlog4j2.configurationFile=$home/launcher/log4j2.properties")
  for package in java.io java.lang java.lang.invoke java.lang.reflect java.net java.nio java.util \
    java.util.concurrent java.util.concurrent.atomic jdk.internal.ref sun.nio.ch sun.nio.cs sun.util.calendar; do
    java_options+=("--add-opens=java.base/$package=ALL-UNNAMED")
  done
  read -r -a extra <<<"${CATSPEC_JAVA_OPTS:-}"
  java_options+=(${extra[@]+"${extra[@]}"})
}

compile() {
  [[ -x $jdk/javac ]] || fail "$jdk has no javac; install a full JDK, or set JAVA_HOME to one"
  "$jdk/javac" "${QUICK_JVM[@]/#/-J}" -encoding UTF-8 -proc:none -nowarn "$@"
}

compile_bridge() {
  local file sources=()
  say "building the bridge for Spark $spark_version (first use only)"
  bash "$home/launcher/gather-sources.sh" "$spark_version" sources "$java" "$spark_classpath"
  while IFS= read -r file; do sources+=("$file"); done < <(find sources -name '*.java')
  compile --release 17 -cp "$spark_classpath" -d classes "${sources[@]}" ||
    fail "the bridge does not compile against Spark $spark_version"
  # Reproductions quote these sources. If they were newer than their classes, javac would prefer them.
  cp -p sources/catspec/reproduce/quoted/*.java classes/catspec/reproduce/quoted
  "$jdk/jar" "${QUICK_JVM[@]/#/-J}" --create --file result -C classes .
}

# Sets bridge_jar.
build_bridge() {
  local sources
  sources=$(cd "$home" && find src launcher -type f -print0 | LC_ALL=C sort -z | xargs -0 cat | digest)
  bridge_jar=$cache/catspec-spark_$scala_version-$spark_version-$sources.jar
  cached "$bridge_jar" compile_bridge
}

# Leaves in `result` the classes that writing a sample reproduction loads, parsed and verified. It is
# empty if this JVM cannot archive classes.
archive_classes() {
  "$java" "${java_options[@]}" -XX:ArchiveClassesAtExit=result -cp "$bridge_jar:$spark_classpath" \
    catspec.reproduce.ReproduceMain org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog \
    <"$home/launcher/sample-trace.jsonl" >log 2>&1 || rm -f result
  [[ -f result ]] || : >result
}

# Sets class_archive, which need not exist yet. It fits any class path that starts with the bridge and
# Spark, and a JVM ignores one that does not fit.
name_class_archive() {
  class_archive=$cache/classes-$(printf '%s\n' "$jdk" "$bridge_jar" "$spark_classpath" | digest).jsa
}
