package io.poolscope.output.prometheus;

import io.poolscope.model.TaskTypeSnapshot;
import io.poolscope.model.TimingTotals;
import org.jspecify.annotations.Nullable;

/** The counters under one pool and task label, at one scrape. */
final class TaskSeries {
  static final int SUBMITTED = 0;
  static final int COMPLETED = 1;
  static final int FAILED = 2;
  static final int REJECTED = 3;
  static final int REMOVED = 4;

  /** A histogram is this many counts, each of one bucket alone, and then its sum. */
  static final int BUCKETS = TimingTotals.BOUNDS_SECONDS.size() + 1;

  static final int QUEUE_WAIT = 5;
  static final int RUN_TIME = QUEUE_WAIT + BUCKETS + 1;
  static final int VALUES = RUN_TIME + BUCKETS + 1;

  final byte[] labels;
  final double[] shown;

  TaskSeries(String pool, String task) {
    this(Exposition.encode(Exposition.labels("pool", pool, "task", task)), new double[VALUES]);
  }

  private TaskSeries(byte[] labels, double[] shown) {
    this.labels = labels;
    this.shown = shown;
  }

  static double[] valuesOf(TaskTypeSnapshot type) {
    double[] values = new double[VALUES];
    values[SUBMITTED] = (double) type.tasks.submitted;
    values[COMPLETED] = (double) type.tasks.completed;
    values[FAILED] = (double) type.tasks.failed;
    values[REJECTED] = (double) type.tasks.rejected;
    values[REMOVED] = (double) type.tasks.removed;
    add(type.queueWaitTotals, values, QUEUE_WAIT);
    add(type.runTimeTotals, values, RUN_TIME);
    return values;
  }

  private static void add(TimingTotals totals, double[] values, int from) {
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      values[from + bucket] = (double) totals.count(bucket);
    }
    values[from + BUCKETS] = totals.sumSeconds;
  }

  /**
   * A type's values fall only if its pool's name has come to stand for another. Then nothing is
   * added.
   */
  TaskSeries plus(double[] now, double @Nullable [] before) {
    double[] grown = shown.clone();
    for (int i = 0; i < VALUES; i++) {
      grown[i] += Math.max(0, now[i] - (before == null ? 0 : before[i]));
    }
    return new TaskSeries(labels, grown);
  }
}
