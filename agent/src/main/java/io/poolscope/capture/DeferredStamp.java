package io.poolscope.capture;

/**
 * Stands in for the stamp of a task that a full pool will most likely reject, at a fraction of the
 * cost. It lives only until execute returns, so it may hold the task.
 */
final class DeferredStamp {
  /** Each doubling of a run of rejections past this halves the arrivals that read the clock. */
  private static final int ALL_ARRIVALS_UP_TO = 1024;

  private static final int MAX_ARRIVAL_SHIFT = 6;

  private final Object task;
  private final PoolCapture pool;
  private final Stamps stamps;
  private final TaskTypeCounters lane;
  private final int shift;
  private final long number;

  DeferredStamp(
      Object task, PoolCapture pool, Stamps stamps, TaskTypeCounters lane, int shift, long number) {
    this.task = task;
    this.pool = pool;
    this.stamps = stamps;
    this.lane = lane;
    this.shift = shift;
    this.number = number;
  }

  void noteArrival() {
    Arrivals arrivals = pool.arrivals;
    int halvings =
        Integer.SIZE - Integer.numberOfLeadingZeros(++pool.deferredInARow / ALL_ARRIVALS_UP_TO);
    int arrivalShift = Math.max(shift, Math.min(MAX_ARRIVAL_SHIFT, halvings));
    if (arrivals != null && TaskTypeCounters.chosen(number, arrivalShift)) {
      arrivals.add(System.nanoTime(), arrivalShift);
    }
  }

  Stamp queued() {
    taken();
    Stamp stamp = new Stamp(task, pool, lane, shift, number);
    stamps.addQueued(stamp, task);
    return stamp;
  }

  void taken() {
    pool.deferredInARow = 0;
    stamps.noteRoom();
  }
}
