package demo.load;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Arrays;
import java.util.Locale;

/** The durations that a workload measures for itself, one slot for each task. */
public final class Stopwatch {
  private final long[] nanos;

  public Stopwatch(int tasks) {
    nanos = new long[tasks];
  }

  public void start(int task) {
    nanos[task] = System.nanoTime();
  }

  public void startIn(int task, long millis) {
    nanos[task] = System.nanoTime() + MILLISECONDS.toNanos(millis);
  }

  public void stop(int task) {
    nanos[task] = System.nanoTime() - nanos[task];
  }

  /** The distribution as JSON. Call it when all tasks have stopped. */
  @Override
  public String toString() {
    long[] sorted = nanos.clone();
    Arrays.sort(sorted);
    return String.format(
        Locale.ROOT,
        "{\"meanMillis\": %f, \"p50Millis\": %f, \"p95Millis\": %f, \"p99Millis\": %f}",
        Arrays.stream(sorted).average().orElse(0) / 1e6,
        percentile(sorted, 50),
        percentile(sorted, 95),
        percentile(sorted, 99));
  }

  private static double percentile(long[] sorted, int percent) {
    return sorted[(int) Math.ceil(sorted.length * percent / 100.0) - 1] / 1e6;
  }
}
