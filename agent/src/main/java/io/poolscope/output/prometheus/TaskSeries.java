package io.poolscope.output.prometheus;

import io.poolscope.model.TaskTypeSnapshot;
import io.poolscope.model.TimingTotals;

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
  private final double[] recorded;

  TaskSeries(String pool, String task, double[] recorded) {
    this(Exposition.encode(Exposition.labels("pool", pool, "task", task)), recorded, recorded);
  }

  private TaskSeries(byte[] labels, double[] recorded, double[] shown) {
    this.labels = labels;
    this.recorded = recorded;
    this.shown = shown;
  }

  static void add(TaskTypeSnapshot type, double[] values) {
    values[SUBMITTED] += (double) type.tasks.submitted;
    values[COMPLETED] += (double) type.tasks.completed;
    values[FAILED] += (double) type.tasks.failed;
    values[REJECTED] += (double) type.tasks.rejected;
    values[REMOVED] += (double) type.tasks.removed;
    add(type.queueWaitTotals, values, QUEUE_WAIT);
    add(type.runTimeTotals, values, RUN_TIME);
  }

  private static void add(TimingTotals totals, double[] values, int from) {
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      values[from + bucket] += (double) totals.count(bucket);
    }
    values[from + BUCKETS] += totals.sumSeconds;
  }

  /**
   * What is recorded under a name falls only when the name comes to stand for other tasks, as after
   * a renaming. The series then goes on from where it was.
   */
  @SuppressWarnings("ReferenceEquality") // One array serves as both until the first fall.
  TaskSeries next(double[] now) {
    for (int i = 0; i < VALUES; i++) {
      if (now[i] < recorded[i]) {
        return new TaskSeries(labels, now, shown);
      }
    }
    if (shown == recorded) {
      return new TaskSeries(labels, now, now);
    }
    double[] grown = shown.clone();
    for (int i = 0; i < VALUES; i++) {
      grown[i] += now[i] - recorded[i];
    }
    return new TaskSeries(labels, now, grown);
  }
}
