# shellcheck shell=bash disable=SC2034,SC2154
# Resolves Maven coordinates, and finds the user's jars.

readonly DEPENDENCY_PLUGIN=org.apache.maven.plugins:maven-dependency-plugin:3.8.1

# A catalog runs on the chosen Spark and its Scala, whichever ones its pom names.
readonly SPARK_EXCLUDED='<exclusions>
  <exclusion><groupId>org.apache.spark</groupId><artifactId>*</artifactId></exclusion>
  <exclusion><groupId>org.scala-lang</groupId><artifactId>scala-library</artifactId></exclusion>
</exclusions>'

# run_maven EXCLUSIONS COORDINATE...: writes their class path to `result`.
run_maven() {
  local exclusions=$1 coordinate group artifact version classifier
  shift
  command -v mvn >/dev/null ||
    fail "Maven (mvn) is not on the PATH, and is needed to fetch $*; install it, or use SPARK_HOME and jar files"
  say "resolving $* with Maven (first use only)"
  {
    echo '<project><modelVersion>4.0.0</modelVersion><groupId>catspec</groupId>'
    echo '<artifactId>classpath</artifactId><version>1</version><dependencies>'
    for coordinate in "$@"; do
      IFS=: read -r group artifact version classifier <<<"$coordinate"
      echo "<dependency><groupId>$group</groupId><artifactId>$artifact</artifactId>"
      echo "<version>$version</version><classifier>$classifier</classifier>$exclusions</dependency>"
    done
    echo '</dependencies></project>'
  } >pom.xml
  if ! MAVEN_OPTS="${QUICK_JVM[*]} ${MAVEN_OPTS:-}" mvn --batch-mode --quiet \
    "$DEPENDENCY_PLUGIN:build-classpath" -DincludeScope=runtime -Dmdep.outputFile=result >log 2>&1; then
    head -n 3 log
    fail "Maven could not resolve $*"
  fi
}

# resolve EXCLUSIONS COORDINATE...: sets `resolved` to their class path.
resolve() {
  local file entry entries
  file=$cache/classpath-$(printf '%s\n' "$@" | digest)
  if [[ -f $file ]]; then
    IFS=: read -r -a entries <<<"$(<"$file")"
    for entry in "${entries[@]}"; do
      [[ -e $entry ]] || rm -f "$file"
    done
  fi
  cached "$file" run_maven "$@"
  resolved=$(<"$file")
}

# find_jars LIST: sets jars_classpath, in which each entry follows a colon, and jar_names, by which
# Spark is chosen. A folder may hold much else, so only its jars with `spark` in their names count.
# The coordinates are left for resolve_jars.
find_jars() {
  local entry entries jar part='[A-Za-z0-9_][A-Za-z0-9_.+-]*'
  jars_classpath='' jar_names=() jar_coordinates=()
  IFS=, read -r -a entries <<<"$1,"
  for entry in "${entries[@]}"; do
    if [[ -z $entry ]]; then
      continue
    elif [[ $entry =~ ^$part(:$part){2,3}$ ]]; then
      jar_coordinates+=("$entry")
      jar_names+=("${entry#*:}")
    elif [[ $entry == *:* ]]; then
      fail "$entry is not GROUP:ARTIFACT:VERSION[:CLASSIFIER], and a path on a class path cannot have a colon"
    elif [[ -d $entry ]]; then
      jars_classpath+=":$(absolute "$entry"):$(absolute "$entry")/*"
      for jar in "$entry"/*spark*.jar; do jar_names+=("${jar##*/}"); done
    elif [[ -f $entry ]]; then
      jars_classpath+=":$(absolute "$entry")"
      jar_names+=("${entry##*/}")
    else
      fail "no such jar or folder: $entry"
    fi
  done
}

resolve_jars() {
  if ((${#jar_coordinates[@]} > 0)); then
    resolve "$SPARK_EXCLUDED" "${jar_coordinates[@]}"
    jars_classpath+=":$resolved"
  fi
}
