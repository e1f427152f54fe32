package io.poolscope.tune;

import io.poolscope.model.Bucket;
import io.poolscope.model.Timing;
import io.poolscope.model.TuningStep;
import io.poolscope.sizing.Demand;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A pool with a FIFO queue, simulated event by event. Running tasks share what their downstream can
 * do.
 */
final class SimulatedPool implements TunedPool {
  /** Thrown when the simulated time is up. */
  static final class Ended extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** Its work is done when each running task has had this much. */
  private record Run(double doneAt, double started, boolean fails) {}

  final List<TuningStep> steps = new ArrayList<>();

  /** At the end of each second. */
  final List<Integer> sizes = new ArrayList<>();

  int size;
  int kept;
  int changes;
  int capacity = Integer.MAX_VALUE;
  int endsAt = Integer.MAX_VALUE;
  boolean shrinksAtOnce = true;
  long rejected;
  @Nullable String obstacle;

  private final StringBuilder log = new StringBuilder();
  private final Load load;
  private final Downstream downstream;
  private final SplittableRandom random;
  private final Deque<Double> queue = new ArrayDeque<>();
  private final PriorityQueue<Run> running =
      new PriorityQueue<>((a, b) -> Double.compare(a.doneAt, b.doneAt));
  private final Deque<int[]> arrivals = new ArrayDeque<>();
  private final Deque<List<Double>> runMillis = new ArrayDeque<>();
  private List<Double> waitMillis = new ArrayList<>();
  private double now;
  private double workEach;
  private double nextArrival;
  private long arrived;

  SimulatedPool(Load load, Downstream downstream, int size, long seed) {
    this.load = load;
    this.downstream = downstream;
    this.size = size;
    kept = size;
    random = new SplittableRandom(seed);
    nextArrival = load.arrivals().after(0, 0, random);
  }

  /** The smallest fixed size that meets the aim over many minutes. */
  static int bestSize(Load load, Downstream downstream, int from) {
    int size = from;
    while (new SimulatedPool(load, downstream, size, 0).waitP95Millis(600) > load.aimMillis()) {
      size++;
    }
    return size;
  }

  double waitP95Millis(int seconds) {
    List<Double> all = new ArrayList<>();
    for (int i = 0; i < seconds && queue.size() < 20_000; i++) {
      next();
      all.addAll(waitMillis);
    }
    all.sort(null);
    return all.get((int) (0.95 * all.size()));
  }

  SimulatedPool after(int seconds) {
    for (int i = 0; i < seconds; i++) {
      next();
    }
    return this;
  }

  int seconds() {
    return sizes.size();
  }

  @Override
  public Second next() {
    if (seconds() >= endsAt) {
      throw new Ended();
    }
    Second second = new Second();
    int[] slots = new int[100];
    List<Double> runs = new ArrayList<>();
    waitMillis = new ArrayList<>();
    int end = seconds() + 1;
    while (now < end) {
      startWaiting();
      double speed = running.isEmpty() ? 1 : downstream.speed(running.size(), now);
      double done =
          running.isEmpty()
              ? end + 1
              : now + Math.max(0, running.element().doneAt - workEach) / speed;
      double then = Math.min(end, Math.min(done, nextArrival));
      second.busyThreads += running.size() * (then - now);
      workEach += speed * (then - now);
      now = then;
      if (then == done) {
        Run run = running.remove();
        runs.add(1000 * (now - run.started));
        second.completed++;
        second.failed += run.fails ? 1 : 0;
      } else if (then < end) {
        slots[(int) (100 * (now - seconds()))]++;
        arrive(second);
      }
    }
    second.queued = queue.size();
    second.threads = Math.max(size, running.size());
    second.waits = bars(waitMillis, 16);
    sizes.add(size);
    keepAMinute(arrivals, slots);
    keepAMinute(runMillis, runs);
    return second;
  }

  private void arrive(Second second) {
    second.submitted++;
    if (running.size() < size || queue.size() < capacity) {
      queue.add(now);
    } else {
      second.rejected++;
      rejected++;
    }
    nextArrival = load.arrivals().after(now, ++arrived, random);
  }

  private void startWaiting() {
    while (running.size() < size && !queue.isEmpty()) {
      waitMillis.add(1000 * (now - queue.remove()));
      boolean fails = downstream.refuses(running.size());
      running.add(
          new Run(workEach + (fails ? 0.002 : load.runs().applyAsDouble(random)), now, fails));
    }
  }

  private static <T> void keepAMinute(Deque<T> seconds, T newest) {
    seconds.add(newest);
    if (seconds.size() > 60) {
      seconds.remove();
    }
  }

  private static List<Bucket> bars(List<Double> millis, int toADoubling) {
    Map<Long, Long> counts = new TreeMap<>();
    for (double each : millis) {
      counts.merge(
          (long) Math.ceil(toADoubling * Math.log(Math.max(0.01, each)) / Math.log(2)),
          1L,
          Long::sum);
    }
    return counts.entrySet().stream()
        .map(bar -> new Bucket(Math.pow(2, (double) bar.getKey() / toADoubling), bar.getValue()))
        .toList();
  }

  @Override
  public Demand demand() {
    List<Double> runs = runMillis.stream().flatMap(List::stream).toList();
    double mean = runs.stream().mapToDouble(each -> each).average().orElse(0);
    return new Demand(
        arrivals.stream().flatMapToInt(Arrays::stream).toArray(),
        10,
        new Timing(runs.size(), mean, null, null, null, null, bars(runs, 4)));
  }

  @Override
  public @Nullable String obstacle() {
    return obstacle;
  }

  @Override
  public int queueCapacity() {
    return capacity;
  }

  @Override
  public boolean shrinksAtOnce() {
    return shrinksAtOnce;
  }

  @Override
  public boolean resize(TuningStep step) {
    boolean narrows = step.nextThreads < size;
    size = step.nextThreads;
    changes++;
    note(step);
    return narrows;
  }

  @Override
  public void restore(TuningStep step) {
    changes += size == kept ? 0 : 1;
    size = kept;
    note(step);
  }

  @Override
  public void keep(TuningStep step) {
    kept = size;
    note(step);
  }

  @Override
  public void note(TuningStep step) {
    steps.add(step);
    log.append(
        "\n%4d s  %d -> %d  %s".formatted(seconds(), step.threads, step.nextThreads, step.reason));
  }

  @Override
  public String toString() {
    return load + ":" + log + "\n";
  }
}
