package demo.bench.row;

import demo.bench.figure.Report;
import demo.bench.jmh.Contended;
import demo.bench.jmh.ManyPools;
import java.util.Locale;

/** What can be measured, by the name that the command line takes. */
public enum Row {
  EXECUTE("1,000 empty tasks queued by execute, then drained by one worker"),
  SUBMIT("the same by submit"),
  AFTER_IDLE("timed tasks, each submitted after the worker has found its queue empty"),
  CONTENDED("empty tasks from 4 producers to 4 workers"),
  MANY_POOLS("empty tasks dealt to 100 pools in turn, then drained"),
  TEN_MICROS("tasks of 10 microseconds, queued and then drained"),
  REJECTION("a task that a full pool discards, with 40, 4,000 and 400,000 queued"),
  THREADLOCAL("a ThreadLocal used inside a pool's task"),
  SOCKET("reads of 16 bytes on loopback"),
  STREAM("a parallel stream over 200,000 numbers"),
  STARTUP("an empty main, from launch to exit"),
  ATTACH("from launching the attach command to a /stats that shows the pools"),
  IDLE("CPU with 50 pools and 500 workers that have nothing to do"),
  SCALE("50 pools, 500 workers and 10 task types a pool under light load; then ten times that"),
  SERVICE("the Spring Boot service under 4 clients that never pause"),
  PROFILE("the agent's share of the service's CPU at 1,000 requests a second"),
  ADVICE("the advised sizes, tried on steady, bursty and heavy-tailed load"),
  TUNE("the tune command on remote calls, behind limits, and on a load that rises and falls"),
  PAUSE("the pauses for sampling stacks, with 1,000 workers in trouble"),
  THREADS("pauses, CPU and heap with 500 to 20,000 threads that are in no pool"),
  VIRTUAL("200,000 parked virtual threads, and starting one; from JDK 21"),
  DUMP("the doctor on thread dumps of 10,000 and 100,000 threads, in a heap of 256 MB"),
  PAGE("the dashboard's updates in Chromium, with 1,000 rows and 20,000 threads"),
  PAGE_SOAK("the same dashboard's heap and DOM, left open for half an hour"),
  JAR("the size of the agent's jar"),
  SOAK("20 minutes in 64 MB with pool churn, failures, scrapes and resizes");

  private final String method;

  Row(String method) {
    this.method = method;
  }

  /** Whether it is measured when no row is named. */
  public boolean isDefault() {
    return this != SOAK
        && this != PAGE_SOAK
        && (this != VIRTUAL || Runtime.version().feature() >= 21);
  }

  public String method() {
    return method;
  }

  public void measure(Plan plan, Report report) throws Exception {
    switch (this) {
      case EXECUTE -> new HotPath(plan, report).emptyTask("execute");
      case SUBMIT -> new HotPath(plan, report).emptyTask("submit");
      case AFTER_IDLE -> new HotPath(plan, report).taskAfterIdle();
      case CONTENDED -> new HotPath(plan, report).throughput(Contended.class);
      case MANY_POOLS -> new HotPath(plan, report).throughput(ManyPools.class);
      case TEN_MICROS -> new HotPath(plan, report).tenMicroseconds();
      case REJECTION -> new HotPath(plan, report).rejection();
      case THREADLOCAL -> new HotPath(plan, report).threadLocal();
      case SOCKET -> new HotPath(plan, report).socketRead();
      case STREAM -> new HotPath(plan, report).parallelStream();
      case STARTUP -> new Launch(plan, report).startUp();
      case ATTACH -> new Launch(plan, report).attach();
      case IDLE -> new Footprint(plan, report).idleCpu();
      case SCALE -> new Footprint(plan, report).scale();
      case SERVICE -> new ServiceRate(plan, report).measure();
      case PROFILE -> new ServiceProfile(plan, report).measure();
      case ADVICE -> new Doctoring(plan, report).advice();
      case TUNE -> new TuningTrials(plan, report).measure();
      case PAUSE -> new Doctoring(plan, report).pause();
      case THREADS -> new EveryThread(plan, report).measure();
      case VIRTUAL -> new VirtualThreads(plan, report).measure();
      case DUMP -> new DumpReading(plan, report).measure();
      case PAGE -> new DashboardCost(plan, report).updates();
      case PAGE_SOAK -> new DashboardCost(plan, report).growth();
      case JAR -> new Launch(plan, report).jarSize();
      case SOAK -> new Soak(plan, report).run();
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
