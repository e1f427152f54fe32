package io.poolscope.sizing;

import io.poolscope.diagnose.PoolLoad;
import io.poolscope.model.Bucket;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Timing;
import java.util.Arrays;

/** What a pool has been asked to do lately: when tasks arrived, and how long they ran. */
public final class Demand {
  /** Enough to tell one size from the next, and few enough to replay again and again. */
  private static final int QUICK_TASKS = 30_000;

  private static final int SLOT_MILLIS = 10;

  private final int[] slots;
  private final int slotMillis;
  private final Timing runs;

  /** The slots hold the arrivals up to now, oldest first. */
  public Demand(int[] slots, int slotMillis, Timing runs) {
    this.slots = slots.clone();
    this.slotMillis = slotMillis;
    this.runs = runs;
  }

  /** The arrivals are the submissions in each 10 ms up to now, or empty to go by the second. */
  public static Demand of(PoolSnapshot pool, int[] arrivals) {
    Timing runs = RunTimes.current(pool);
    return arrivals.length > 0
        ? new Demand(arrivals, SLOT_MILLIS, runs)
        : new Demand(
            pool.history.last(60).stream().mapToInt(point -> Math.round(point.submitted)).toArray(),
            1000,
            runs);
  }

  /** Without what came before the rate of arrivals last moved to another level. */
  public Demand sinceLastShift() {
    int perSecond = 1000 / slotMillis;
    double[] seconds = new double[slots.length / perSecond];
    int first = slots.length - seconds.length * perSecond;
    for (int slot = first; slot < slots.length; slot++) {
      seconds[(slot - first) / perSecond] += slots[slot];
    }
    int steady = LoadShift.steadySeconds(seconds);
    return steady == seconds.length
        ? this
        : new Demand(
            Arrays.copyOfRange(slots, slots.length - steady * perSecond, slots.length),
            slotMillis,
            runs);
  }

  public Demand withMeanRun(double millis) {
    return new Demand(
        slots, slotMillis, new Timing(runs.samples, millis, null, null, null, null, runs.buckets));
  }

  public double seconds() {
    return slots.length * (slotMillis / 1000.0);
  }

  public long tasks() {
    return Arrays.stream(slots).asLongStream().sum();
  }

  public double perSecond() {
    return slots.length == 0 ? 0 : (double) tasks() / seconds();
  }

  public double meanRunMillis() {
    return PoolLoad.orZero(runs.meanMillis);
  }

  public double busyThreads() {
    return perSecond() * meanRunMillis() / 1000;
  }

  /** The standard deviation of the run times, as a share of their mean. */
  public double runSpread() {
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (Bucket bar : runs.buckets) {
      count += (double) bar.count;
      sum += (double) bar.count * bar.upToMillis;
      squares += (double) bar.count * bar.upToMillis * bar.upToMillis;
    }
    return sum == 0 ? 1 : Math.sqrt(Math.max(0, squares * count / (sum * sum) - 1));
  }

  /** The share by which so few tasks may be off the true load, as one standard error. */
  public double error() {
    double spread = runSpread();
    return Math.sqrt(
        1.0 / (double) Math.max(1, tasks()) + spread * spread / (double) Math.max(1, runs.samples));
  }

  /**
   * The fewest threads that meet the aim, if the work were this many times as much.
   *
   * @param capacity of the queue, past which a task is rejected
   */
  public int threadsFor(double aimMillis, int capacity, double times) {
    if (tasks() == 0 || runs.buckets.isEmpty()) {
      return 1;
    }
    Workload workload = withMeanRun(times * meanRunMillis()).workload(QUICK_TASKS);
    return Replay.fewestThreads(workload, workload.perSecond(), aimMillis, capacity);
  }

  Workload workload(int tasks) {
    return new Workload(slots, slotMillis, runs, tasks);
  }
}
