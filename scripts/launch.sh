# shellcheck shell=bash
# What the launchers of a checkout and of the package share. Sourcing it sets jdk, or exits.
# Its argument is the folder of a runtime to use, or is empty.

fail() {
  printf 'spinloom: %s\n' "$1" >&2
  exit 3
}

# Java decodes file names by the locale, and in an ASCII one it cannot open a name with an accent.
case $(locale charmap 2>/dev/null || true) in
  '' | ANSI_X3.4-1968 | US-ASCII | ASCII)
    if [[ $OSTYPE == darwin* ]]; then export LC_ALL=en_US.UTF-8; else export LC_ALL=C.UTF-8; fi
    ;;
esac

scripts=${BASH_SOURCE[0]%/*}
# shellcheck source=scripts/find-jdk.sh
source "$scripts/find-jdk.sh"
jdk=$1
[[ -n $jdk ]] || jdk=$(find_jdk) || fail "no JDK 25 was found. Install one, for example Temurin 25 from adoptium.net, \
'sdk install java 25-tem' or 'conda install -c conda-forge openjdk=25', and set JAVA_HOME if it is in an unusual place."

# Runs Java with the usual flags, those of SPINLOOM_JAVA_OPTS, and then the arguments.
launch() {
  local flags=("@$scripts/jvm.options") size columns extra
  if [[ -t 2 ]]; then
    size=$(stty size <&2 2>/dev/null) || size=0
    columns=${size##* }
    flags+=("-Dspinloom.columns=$((columns > 0 ? columns : 80))")
  fi
  read -r -a extra <<<"${SPINLOOM_JAVA_OPTS:-}"
  exec "$jdk/bin/java" "${flags[@]}" ${extra[@]+"${extra[@]}"} "$@"
}

# Succeeds if the arguments ask for Spark. What follows a script's name belongs to the script.
wants_spark() {
  local argument
  [[ ${1:-} == run && ${2:-} == --spark ]] && return
  [[ ${1:-} == simulate || ${1:-} == pairs ]] || return
  for argument; do
    [[ $argument == --spark || $argument == --spark=* ]] && return
  done
  return 1
}

# Runs a command with Spark's jars, from the folder $1, and Spinloom's class path $2. Spark's versions of libraries win.
launch_with_spark() {
  local home=$1 own=$2 log=${SPARK_CONF_DIR:-$1/conf}/log4j2.properties
  compgen -G "$home/jars/spark-core_*.jar" >/dev/null ||
    fail "--spark needs SPARK_HOME to name a folder with Apache Spark 4.1 or later${home:+, and $home has no jars/spark-core}."
  if [[ $(compgen -G "$home/jars/spark-core_*.jar") =~ spark-core_[0-9.]+-([1-3]|4\.0)\. ]]; then
    fail "--spark needs Apache Spark 4.1 or later, since the older one in $home does not start on Java 25."
  fi
  [[ -f $log ]] || log=$scripts/spark-log.properties
  launch "@$scripts/spark.options" "-Dlog4j2.configurationFile=$log" -Dslf4j.internal.verbosity=WARN \
    -Dslf4j.provider=org.apache.logging.slf4j.SLF4JServiceProvider \
    -cp "$home/jars/*:$own${HADOOP_CONF_DIR:+:$HADOOP_CONF_DIR}" org.spinloom.cli.Main "${@:3}"
}
