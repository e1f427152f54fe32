package io.poolscope.sizing;

import io.poolscope.diagnose.PoolLoad;
import io.poolscope.diagnose.RecentHistory;
import io.poolscope.model.Bucket;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Timing;
import java.util.List;

/**
 * The run times to plan for. Trouble often starts with tasks that turn slow, under a minute ago.
 */
final class RunTimes {
  private static final double MUCH_SLOWER = 1.3;
  private static final int ENOUGH_RUNS = 10;

  private RunTimes() {}

  /** The last minute's, or the slow end of them where the last seconds were much slower. */
  static Timing current(PoolSnapshot pool) {
    RecentHistory lately = new RecentHistory(pool, 10);
    double runs = lately.sum(p -> p.meanRunMillis > 0 ? p.completed : 0);
    double mean = lately.sum(p -> p.completed * p.meanRunMillis) / runs;
    if (runs < ENOUGH_RUNS || mean < MUCH_SLOWER * PoolLoad.orZero(pool.runTime.meanMillis)) {
      return pool.runTime;
    }
    List<Bucket> bars = pool.runTime.buckets;
    while (bars.size() > 1 && mean(bars) < mean) {
      bars = bars.subList(1, bars.size());
    }
    return new Timing(pool.runTime.samples, mean, null, null, null, null, bars);
  }

  private static double mean(List<Bucket> bars) {
    return bars.stream().mapToDouble(bar -> bar.upToMillis * bar.count).sum()
        / bars.stream().mapToDouble(bar -> (double) bar.count).sum();
  }
}
