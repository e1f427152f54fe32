package io.poolscope.aggregate;

import java.util.Collection;

/** The mean wait and run time of the tasks that were timed during the last tick, or NaN. */
final class TickMeans {
  float waitMillis;
  float runMillis;
  private double[] before = new double[4];

  void tick(Collection<TypeRow> types) {
    double[] totals = new double[4];
    for (TypeRow type : types) {
      totals[0] += type.queueWait.totalNanos();
      totals[1] += (double) type.queueWait.totalTasks();
      totals[2] += type.runTime.totalNanos();
      totals[3] += (double) type.runTime.totalTasks();
    }
    waitMillis = (float) ((totals[0] - before[0]) / (totals[1] - before[1]) / 1e6);
    runMillis = (float) ((totals[2] - before[2]) / (totals[3] - before[3]) / 1e6);
    before = totals;
  }
}
