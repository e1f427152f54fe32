package io.poolscope.aggregate;

import io.poolscope.capture.delta.WorkerCounts;
import io.poolscope.capture.delta.WorkerState;
import java.util.Collection;

/**
 * How many workers were busy on average during a tick. A look at the tick alone would see the same
 * moment of a load that comes each second, and take that for all of it.
 */
final class BusyTime {
  private double before;

  /** The busy workers at this moment stand in where a run that ended was not timed. */
  float mean(
      Collection<TypeRow> types, Collection<PoolTotals> pools, long tickNanos, GaugeSum gauges) {
    double total = 0;
    for (TypeRow type : types) {
      total += type.runTime.totalNanos();
    }
    boolean seesEveryRun = true;
    int throughout = 0;
    for (PoolTotals pool : pools) {
      seesEveryRun &=
          pool.reading != null
              && pool.reading.threads.active == null
              && pool.workers.listed.size() < WorkerCounts.MAX_LISTED;
      for (WorkerState worker : pool.workers.listed) {
        boolean busy = (worker.run & 1) == 1;
        total += busy ? (double) worker.runningNanos : 0;
        throughout += busy && worker.runningNanos >= tickNanos ? 1 : 0;
      }
    }
    double mean = (total - before) / tickNanos;
    before = total;
    if (!seesEveryRun || mean < throughout - 0.01 || (mean == 0 && gauges.active > 0)) {
      return gauges.active;
    }
    return Math.round(100 * Math.min(mean, gauges.largest == null ? mean : gauges.largest)) / 100f;
  }
}
