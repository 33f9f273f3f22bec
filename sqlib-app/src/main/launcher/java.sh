# How a launcher starts Java. It sets $home and $classpath first.

fail() {
  echo "sqlib: $1" >&2
  exit 1
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
command -v "$java" >/dev/null || fail "Java 17 or later is needed: put java on the PATH or set JAVA_HOME."

# In the C locale, Java cannot open a file whose name is not ASCII.
case $(locale charmap 2>/dev/null || true) in
  ANSI_X3.4-1968 | '') export LC_ALL=C.UTF-8 ;;
esac

# exec_java JVM_OPTION [COMMAND [ARGUMENT...]]
exec_java() {
  option=$1
  shift
  tuning=
  case ${1:-} in
    lint | push | pull | export | import) tuning=-XX:TieredStopAtLevel=1 ;;
  esac
  terminal=none
  if [ -t 1 ]; then terminal=out; fi
  if [ -t 2 ]; then terminal=$terminal,err; fi

  # The JVM's own warnings go to standard output unless it is told otherwise.
  set -f
  exec "$java" "$option" $tuning \
    -Xlog:disable -Xlog:all=warning,cds*=off:stderr -XX:+DisplayVMOutputToStderr \
    -Dfile.encoding=UTF-8 "-Dsqlib.home=$home" "-Dsqlib.terminal=$terminal" ${JAVA_OPTS:-} \
    -cp "$classpath" org.sqlib.cli.Main "$@"
}
