# How a launcher starts Java. It sets $home, $classpath and $class_archive first.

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

# Records the classes that the quick commands load, so that they start sooner. Java ignores an
# archive that is empty or out of date.
archive_classes() {
  : >"$class_archive.$$"
  "$java" "-XX:DumpLoadedClassList=$class_archive.$$.list" -XX:TieredStopAtLevel=1 \
    "-Dsqlib.home=$home" -cp "$classpath" org.sqlib.cli.Rehearsal </dev/null >/dev/null 2>&1 || true
  # An archive made at exit would leave out picocli, whose class files are of an old version.
  "$java" -Xshare:dump "-XX:SharedClassListFile=$class_archive.$$.list" \
    "-XX:SharedArchiveFile=$class_archive.$$" -cp "$classpath" </dev/null >/dev/null 2>&1 || true
  rm -f "$class_archive.$$.list"
  mv -f "$class_archive.$$" "$class_archive"
}

exec_sqlib() {
  # A short run needs no counters for monitoring tools, nor its class archive at a random address.
  short='-XX:-UsePerfData -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0'
  tuning=
  case ${1:-} in
    query) tuning=$short ;;
    lint | test | push | pull | export | import) tuning="$short -XX:TieredStopAtLevel=1" ;;
    # Keeps the optimising compiler off the start-up code, and has it compile the joins sooner.
    rules)
      tuning="$short -XX:Tier4InvocationThreshold=50000 -XX:Tier4MinInvocationThreshold=6000
        -XX:Tier4CompileThreshold=150000 -XX:Tier4BackEdgeThreshold=400000
        -XX:MaxRecursiveInlineLevel=0 -XX:FreqInlineSize=60"
      ;;
  esac
  # Huge pages make new memory and scattered reads cheaper, and some kernels give them only if asked.
  if grep -qs '\[madvise]' /sys/kernel/mm/transparent_hugepage/enabled; then
    tuning="$tuning -XX:+UseTransparentHugePages"
  fi
  terminal=none
  if [ -t 1 ]; then terminal=out; fi
  if [ -t 2 ]; then terminal=$terminal,err; fi

  # The JVM's own warnings go to standard output unless it is told otherwise.
  set -f
  exec "$java" "-XX:SharedArchiveFile=$class_archive" $tuning \
    -Xlog:disable -Xlog:all=warning,cds*=off:stderr -XX:+DisplayVMOutputToStderr \
    -Dfile.encoding=UTF-8 "-Dsqlib.home=$home" "-Dsqlib.terminal=$terminal" ${JAVA_OPTS:-} \
    -cp "$classpath" org.sqlib.cli.Main "$@"
}
