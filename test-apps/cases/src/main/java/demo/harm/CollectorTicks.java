package demo.harm;

import static java.util.concurrent.TimeUnit.SECONDS;

import demo.Waits;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;

/**
 * Tells the agent's ticks by watching its collector go back to sleep. A request would tell them
 * too, but it collects afresh, and so does the work that the ticks are meant to do.
 */
final class CollectorTicks {
  private static final String THREAD = "poolscope-collector";
  private static final String PACKAGE = "io.poolscope.collect.";
  private static final int FRAMES = 8;
  private static final long PATIENCE_NANOS = SECONDS.toNanos(60);
  private static final long AWAKE = -1;

  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();

  /** Waits for this many whole ticks, and for at least as many seconds. */
  void await(int ticks) {
    long start = System.nanoTime();
    // A tick that is under way is not a whole one. A collector that has yet to start has none.
    long sleep = collectorId() == 0 ? AWAKE : awaitSleepAfter(AWAKE);
    for (int i = 0; i < ticks; i++) {
      sleep = awaitSleepAfter(sleep);
    }
    Waits.until(() -> System.nanoTime() - start >= SECONDS.toNanos(ticks));
  }

  private long awaitSleepAfter(long earlier) {
    long start = System.nanoTime();
    Waits.until(() -> collectorId() != 0 || System.nanoTime() - start > PATIENCE_NANOS);
    long id = collectorId();
    while (System.nanoTime() - start < PATIENCE_NANOS) {
      long sleep = numberOfSleep(threads.getThreadInfo(id, FRAMES));
      if (sleep > earlier) {
        return sleep;
      }
      Waits.sleep(20);
    }
    throw new IllegalStateException(THREAD + " was not seen to sleep in " + PACKAGE);
  }

  /** It also waits elsewhere, in the middle of a tick. */
  private static long numberOfSleep(ThreadInfo collector) {
    boolean betweenTicks =
        collector.getThreadState() == Thread.State.TIMED_WAITING
            && Arrays.stream(collector.getStackTrace())
                .map(StackTraceElement::getClassName)
                .filter(name -> name.startsWith("io.poolscope."))
                .limit(1)
                .anyMatch(name -> name.startsWith(PACKAGE));
    return betweenTicks ? collector.getWaitedCount() : AWAKE;
  }

  /** 0 while there is none. */
  private long collectorId() {
    for (ThreadInfo thread : threads.getThreadInfo(threads.getAllThreadIds())) {
      if (thread != null && thread.getThreadName().equals(THREAD)) {
        return thread.getThreadId();
      }
    }
    return 0;
  }
}
