# shellcheck shell=bash disable=SC2034,SC2154
# Builds the recording agent. Premain.java and IsolatingLoader.java explain the layout of its jar.

# pom.xml has the same version.
readonly BYTE_BUDDY=net.bytebuddy:byte-buddy:1.18.17

compile_agent() {
  local file entry=$home/src/agent/java/catspec/agent/entry sources=()
  say "building the agent for Spark $spark_version (first use only)"
  while IFS= read -r file; do sources+=("$file"); done < <(find "$home/src/agent" -name '*.java' ! -path "$entry/*")
  mkdir -p jar/isolated
  (cd jar/isolated && for file in "$byte_buddy" "$bridge_jar"; do "$jdk/jar" "${QUICK_JVM[@]/#/-J}" -xf "$file"; done)
  rm -rf jar/isolated/META-INF/{MANIFEST.MF,maven,versions}
  compile --release 8 -Xlint:-options -d jar "$entry"/*.java || fail "the agent does not compile"
  compile --release 17 -cp "jar:$byte_buddy:$bridge_jar:$spark_classpath" -d jar/isolated "${sources[@]}" ||
    fail "the agent does not compile against Spark $spark_version"
  echo "Spark $(cut -d . -f 1,2 <<<"$spark_version") with Scala $scala_version" >jar/isolated/catspec/agent/built-for
  printf 'Premain-Class: catspec.agent.entry.Premain\nCan-Retransform-Classes: true\n' >manifest
  "$jdk/jar" "${QUICK_JVM[@]/#/-J}" --create --file result --manifest manifest -C jar .
}

# Sets agent_jar. It needs bridge_jar.
build_agent() {
  agent_jar=${bridge_jar%/*}/catspec-agent-${bridge_jar##*/catspec-}
  [[ ! -f $agent_jar ]] || return 0
  if [[ -n ${CATSPEC_BYTE_BUDDY:-} ]]; then
    byte_buddy=$(absolute "$CATSPEC_BYTE_BUDDY")
    [[ -f $byte_buddy ]] || fail "CATSPEC_BYTE_BUDDY is $CATSPEC_BYTE_BUDDY, which is no file"
  else
    command -v mvn >/dev/null ||
      fail "the agent needs $BYTE_BUDDY; install Maven (mvn), or set CATSPEC_BYTE_BUDDY to that jar"
    resolve '' "$BYTE_BUDDY"
    byte_buddy=$resolved
  fi
  cached "$agent_jar" compile_agent
}
