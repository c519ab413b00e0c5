# shellcheck shell=bash disable=SC2034,SC2154
# Chooses the Spark, and the Scala that it is built with.

# The version that Maven fetches for each release that catspec knows, oldest first.
readonly KNOWN_SPARKS=(3.5.10 4.0.5 4.1.2 4.2.1 4.3.0) DEFAULT_RELEASE=4.2
readonly OLDEST_RELEASE=${KNOWN_SPARKS[0]%.*} NEWEST_RELEASE=${KNOWN_SPARKS[${#KNOWN_SPARKS[@]} - 1]%.*}

# is_before A B: whether version A belongs to an earlier release than B.
is_before() {
  local a b
  IFS=.- read -r -a a <<<"$1"
  IFS=.- read -r -a b <<<"$2"
  ((10#${a[0]} * 1000 + 10#${a[1]} < 10#${b[0]} * 1000 + 10#${b[1]}))
}

# read_build NAME: sets built_spark and built_scala to what the name of a jar, or a coordinate without
# its group, says that it is built for. Either may be empty.
read_build() {
  built_spark='' built_scala=''
  [[ $1 =~ _(2\.1[0-9])([-:]|\.jar$) ]] || return 0
  built_scala=${BASH_REMATCH[1]}
  # As in iceberg-spark-runtime-3.5_2.12 and hudi-spark3.5-bundle_2.12; or one of Spark's own jars.
  if [[ $1 =~ spark[a-z_-]*([2-9]\.[0-9]+)(-[a-z]+)?_2\.1[0-9] ]]; then
    built_spark=${BASH_REMATCH[1]}
  elif [[ $1 =~ ^spark-(catalyst|sql|hive|core)_2\.1[0-9][-:]([0-9]+\.[0-9]+) ]]; then
    built_spark=${BASH_REMATCH[2]}
  fi
}

# Sets jars_spark, the latest release that the user's jars are built for, and jars_scala.
read_jar_builds() {
  local name
  jars_spark='' jars_scala=''
  for name in ${jar_names[@]+"${jar_names[@]}"}; do
    read_build "$name"
    jars_scala=${jars_scala:-$built_scala}
    if [[ -n $built_spark ]] && is_before "${jars_spark:-0.0}" "$built_spark"; then
      jars_spark=$built_spark
    fi
  done
}

# use_installed HOME VERSION SCALA: chooses the Spark in that folder, if it has one of that version
# and Scala. An empty one fits any.
use_installed() {
  local found=("$1"/jars/spark-catalyst_2.1[0-9]-*.jar) name
  [[ -f ${found[0]} ]] || return 1
  name=$(basename "${found[0]##*/spark-catalyst_}" .jar)
  scala_version=${name%%-*} spark_version=${name#*-}
  [[ -z $2 || $spark_version. == "$2".* ]] && [[ -z $3 || $scala_version == "$3" ]] || return 1
  spark_classpath="$(absolute "$1")/jars/*"
}

# The folder of the pyspark that python3 would import, if there is one.
pyspark_home() {
  python3 -c 'import importlib.util as u; print(u.find_spec("pyspark").submodule_search_locations[0])' \
    </dev/null 2>/dev/null || true
}

# use_pyspark VERSION SCALA: the same for pyspark. One that is too old counts as none.
use_pyspark() {
  local folder
  folder=$(pyspark_home)
  [[ -n $folder ]] && use_installed "$folder" "$1" "$2" && ! is_before "$spark_version" "$OLDEST_RELEASE"
}

# use_maven VERSION SCALA: chooses a Spark that Maven is to fetch.
use_maven() {
  local known
  spark_classpath='' spark_version=${1:-$DEFAULT_RELEASE}
  [[ -n $1 || $2 != 2.12 ]] || spark_version=$OLDEST_RELEASE
  for known in "${KNOWN_SPARKS[@]}"; do
    [[ $spark_version != "${known%.*}" ]] || spark_version=$known
  done
  [[ $spark_version == *.*.* ]] || spark_version+=.0
  if is_before "$spark_version" 4.0; then scala_version=${2:-2.12}; else scala_version=2.13; fi
}

# check_jar_builds SOURCE: refuses a jar that cannot work on the chosen Spark. One for an earlier
# release of the same major version may, so it runs with a warning. Sets earlier_build to that release.
check_jar_builds() {
  local name advice chosen="Spark $spark_version with Scala $scala_version ($1)"
  earlier_build=''
  for name in ${jar_names[@]+"${jar_names[@]}"}; do
    read_build "$name"
    advice="use its build for that Spark, or --spark-version ${built_spark:-VERSION}_$built_scala"
    if [[ -n $built_spark ]] &&
      { is_before "$spark_version" "$built_spark" || [[ ${built_spark%.*} != "${spark_version%%.*}" ]]; }; then
      fail "$name is built for Spark $built_spark, and cannot run on $chosen; $advice"
    elif [[ -n $built_scala && $built_scala != "$scala_version" ]]; then
      fail "$name is built for Scala $built_scala, and cannot run on $chosen; $advice"
    elif [[ -n $built_spark ]] && is_before "$built_spark" "$spark_version"; then
      say "$name is built for Spark $built_spark, and may run only in part on $chosen; $advice"
      earlier_build=$built_spark
    fi
  done
}

# find_spark WANTED: sets spark_version, scala_version and spark_classpath. WANTED is empty, a release
# or a version, perhaps with a Scala version after an underscore. The user's jars must be found first.
find_spark() {
  local version=${1%%_*} scala='' source=--spark-version
  [[ $1 =~ ^([0-9]+\.[0-9]+(\.[0-9][A-Za-z0-9.-]*)?(_(2\.1[23]))?)?$ ]] ||
    fail "--spark-version takes a release or a version, such as 4.1, 3.5.1 or 3.5_2.13 (with Scala 2.13), not $1"
  scala=${BASH_REMATCH[4]}
  read_jar_builds
  [[ -z ${SPARK_HOME:-} ]] || use_installed "$SPARK_HOME" '' '' ||
    fail "SPARK_HOME is $SPARK_HOME, which has no jars/spark-catalyst_*.jar"
  if [[ -n ${SPARK_HOME:-} && -z $version ]]; then
    source="in SPARK_HOME"
  elif [[ -z ${SPARK_HOME:-} ]] || ! use_installed "$SPARK_HOME" "$version" "${scala:-$jars_scala}"; then
    unset SPARK_HOME
    [[ -n $version ]] || version=$jars_spark source="chosen by the jars' names"
    use_pyspark "$version" "${scala:-$jars_scala}" || use_maven "$version" "${scala:-$jars_scala}"
  fi
  ! is_before "$spark_version" "$OLDEST_RELEASE" ||
    fail "Spark $spark_version ($source) is not supported: the bridge is for Spark $OLDEST_RELEASE to $NEWEST_RELEASE"
  [[ -z $scala || $scala == "$scala_version" ]] || fail "Spark $spark_version has no build for Scala $scala"
  check_jar_builds "$source"
  if is_before "$NEWEST_RELEASE" "$spark_version"; then
    say "Spark $spark_version is later than any that this catspec knows, and is treated as $NEWEST_RELEASE"
  fi
  if [[ -z $spark_classpath ]]; then
    resolve '' "org.apache.spark:spark-sql_$scala_version:$spark_version"
    spark_classpath=$resolved
  fi
}
