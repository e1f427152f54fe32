package io.poolscope.tune;

import io.poolscope.model.TuningGoal;
import io.poolscope.sizing.Demand;

/**
 * Chooses the next size to try, from a replay of the load and from the sizes that were too small.
 */
final class Planner {
  /** A load must have been seen this long before the pool is cut to fit it. */
  static final int SECONDS_OF_LOAD = 20;

  private static final double MOST_MARGIN = 0.1;
  private static final double EVEN_LOAD_MARGIN = 1.5;
  private static final double DRAIN_SECONDS = 15;

  /** A size within this share of the one that was found is not worth another change. */
  private static final double WORTH_A_STEP = 0.92;

  /** A size stays too small until the load has fallen below this share. */
  private static final double SAME_LOAD = 0.85;

  private final TunedPool pool;
  private final TuningGoal goal;

  private int tooSmall;
  private double loadThen;

  Planner(TunedPool pool, TuningGoal goal) {
    this.pool = pool;
    this.goal = goal;
  }

  /** The load at its present level, with tasks that run as they did in this stage. */
  Demand demand(Stage stage) {
    Demand demand = pool.demand().sinceLastShift();
    double ratio = 1000 * stage.runSeconds() / demand.meanRunMillis();
    double noise = demand.runSpread() / Math.sqrt((double) Math.max(1, stage.completed));
    // The whole minute gives the better mean, unless tasks have changed within it.
    return stage.busySeconds >= 1 && Math.abs(Math.log(ratio)) > Math.max(0.05, 3 * noise)
        ? demand.withMeanRun(1000 * stage.runSeconds())
        : demand;
  }

  /** What the advice would be, with a margin for a load of which few tasks were seen. */
  int advised(Stage stage) {
    Demand demand = demand(stage);
    int capacity = pool.queueCapacity();
    int threads =
        demand.threadsFor(
            goal.waitP95Millis, capacity / 2, 1 + Math.min(MOST_MARGIN, 1.5 * demand.error()));
    // With no queue, the first burst that is larger than those seen would be rejected.
    return stage.reserved + (capacity == 0 ? threads + threads / 4 + 1 : threads);
  }

  /** Enough for the load if it came evenly. A full pool can cause the bursts that it sees. */
  int forEvenLoad(Stage stage) {
    return stage.reserved + (int) Math.ceil(EVEN_LOAD_MARGIN * demand(stage).busyThreads());
  }

  void foundTooSmall(Stage stage) {
    tooSmall = stage.size;
    loadThen = stage.load();
  }

  /** For a size that meets the aim: a smaller one that may too, or else the same. */
  int smaller(Stage stage) {
    Demand demand = demand(stage);
    double load = demand.busyThreads();
    int fewest = Math.max(TuningGoal.FEWEST_THREADS, goal.minThreads);
    fewest = Math.max(fewest, load >= SAME_LOAD * loadThen ? tooSmall + 1 : 0);
    fewest = Math.max(fewest, pool.shrinksAtOnce() ? 0 : stage.mostThreads);
    int next = Math.max(fewest, Math.min(advised(stage), goal.maxThreads));
    boolean isWorthIt = next <= WORTH_A_STEP * stage.size || stage.size > goal.maxThreads;
    return isWorthIt && next <= goal.maxThreads && demand.seconds() >= SECONDS_OF_LOAD
        ? Math.min(next, stage.size)
        : stage.size;
  }

  /** For a backlog at a size that would keep up: one that also works it off. */
  int toDrain(Stage stage, Stage atFullSpeed) {
    double perSecond = demand(atFullSpeed).perSecond() + stage.queued / DRAIN_SECONDS;
    double threads = stage.reserved + perSecond * atFullSpeed.runSeconds();
    // Callers that wait for their results hide their demand, so the backlog looks small.
    return (int) Math.ceil(Math.max(threads, 1.5 * stage.size));
  }
}
