package io.poolscope.sizing;

import io.poolscope.diagnose.PoolLoad;
import io.poolscope.model.Bucket;
import io.poolscope.model.Timing;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** A pool's measured arrivals, repeated, each with a run time drawn from the measured ones. */
final class Workload {

  /** In milliseconds, ascending. */
  final double[] arrivals;

  final double[] runs;

  /** The length of the measured stretch, and the tasks in it. */
  final double measuredMillis;

  final int measuredTasks;
  final double meanRunMillis;

  Workload(int[] slots, double slotMillis, Timing runTime, int mostTasks) {
    // The newest slots that fit, without the silence before the first task.
    int from = slots.length;
    int tasks = 0;
    for (int slot = slots.length - 1; slot >= 0 && tasks < mostTasks; slot--) {
      if (slots[slot] > 0) {
        tasks += Math.min(slots[slot], mostTasks);
        from = slot;
      }
    }
    measuredTasks = tasks;
    meanRunMillis = PoolLoad.orZero(runTime.meanMillis);
    measuredMillis = (slots.length - from) * slotMillis;
    int rounds = tasks == 0 ? 0 : Math.max(1, mostTasks / tasks);
    arrivals = new double[tasks * rounds];
    // Seeded, so that the same measurements give the same advice.
    SplittableRandom random = new SplittableRandom(1);
    int next = 0;
    for (int round = 0; round < rounds; round++) {
      for (int slot = from; slot < slots.length; slot++) {
        int count = Math.min(slots[slot], mostTasks);
        // Where in its slot a task came is not known. Even gaps would promise too short a wait.
        for (int i = 0; i < count; i++) {
          arrivals[next++] =
              round * measuredMillis + (slot - from + random.nextDouble()) * slotMillis;
        }
      }
    }
    Arrays.sort(arrivals);
    runs = runs(runTime, arrivals.length, random);
  }

  /** Each bar gets its exact share, scaled so that the mean is the measured one, then shuffled. */
  private static double[] runs(Timing runTime, int count, SplittableRandom random) {
    List<Bucket> bars = runTime.buckets;
    double total = (double) bars.stream().mapToLong(bar -> bar.count).sum();
    double[] runs = new double[count];
    long passed = 0;
    int filled = 0;
    for (Bucket bar : bars) {
      passed += bar.count;
      int to = (int) Math.round(count * (passed / total));
      Arrays.fill(runs, filled, to, bar.upToMillis);
      filled = to;
    }
    double scale = PoolLoad.orZero(runTime.meanMillis) / Arrays.stream(runs).average().orElse(1);
    for (int i = 0; i < count; i++) {
      int other = random.nextInt(i + 1);
      double run = runs[i] * scale;
      runs[i] = runs[other];
      runs[other] = run;
    }
    return runs;
  }

  double perSecond() {
    return measuredTasks * 1000 / measuredMillis;
  }
}
