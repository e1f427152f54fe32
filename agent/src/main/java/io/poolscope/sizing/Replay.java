package io.poolscope.sizing;

import io.poolscope.model.Prediction;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.PriorityQueue;

/**
 * ThreadPoolExecutor's admission rules: a new worker below core, else the queue, else a new worker
 * below max, else a rejection. Workers are taken to outlive the gaps between bursts.
 */
final class Replay {
  static final int MAX_THREADS = 4096;

  /** The next minute will not be the last one again, so the replay must beat the aim a little. */
  private static final double AIM_MARGIN = 0.9;

  private final Workload workload;
  private final PriorityQueue<Double> busyUntil = new PriorityQueue<>();
  private final Deque<Integer> queue = new ArrayDeque<>();
  private final double[] waits;
  private int started;
  private double busyMillis;

  private Replay(Workload workload) {
    this.workload = workload;
    this.waits = new double[workload.arrivals.length];
  }

  /** One more than {@link #MAX_THREADS} where no size will do. */
  static int fewestThreads(Workload workload, double perSecond, double aimMillis, int capacity) {
    int low = (int) Math.min(perSecond * workload.meanRunMillis / 1000 + 1, MAX_THREADS);
    int high = MAX_THREADS + 1;
    for (int reach = 1 + low / 4; low < high; reach *= 2) {
      // The answer is seldom far above the load itself.
      int threads = Math.min((low + high) / 2, low + reach);
      Prediction prediction = of(workload, threads, threads, capacity);
      if (prediction.rejectedShare == 0 && prediction.waitP95Millis <= AIM_MARGIN * aimMillis) {
        high = threads;
      } else {
        low = threads + 1;
      }
    }
    return low;
  }

  static Prediction of(Workload workload, int core, int max, int capacity) {
    return new Replay(workload).run(Math.max(1, core), max, capacity);
  }

  private Prediction run(int core, int max, int capacity) {
    int threads = 0;
    int largestQueue = 0;
    int tasks = workload.arrivals.length;
    for (int task = 0; task < tasks; task++) {
      double now = workload.arrivals[task];
      finishUntil(now);
      if (busyUntil.size() < threads) {
        start(task, now);
      } else if (threads >= core && queue.size() < capacity) {
        queue.add(task);
        largestQueue = Math.max(largestQueue, queue.size());
      } else if (threads < max) {
        threads++;
        start(task, now);
      }
    }
    finishUntil(Double.POSITIVE_INFINITY);
    Arrays.sort(waits, 0, started);
    double span = workload.measuredMillis * tasks / workload.measuredTasks;
    return new Prediction(
        waits[(int) Math.ceil(0.95 * started) - 1],
        (double) (tasks - started) / tasks,
        Math.min(1, busyMillis / (span * Math.max(core, threads))),
        largestQueue);
  }

  private void finishUntil(double now) {
    while (!busyUntil.isEmpty() && busyUntil.element() <= now) {
      double freeAt = busyUntil.remove();
      if (!queue.isEmpty()) {
        start(queue.remove(), freeAt);
      }
    }
  }

  private void start(int task, double now) {
    waits[started++] = now - workload.arrivals[task];
    busyMillis += workload.runs[task];
    busyUntil.add(now + workload.runs[task]);
  }
}
