package io.poolscope.tune;

import io.poolscope.model.TuningGoal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/**
 * Keeps a pool's size fitted to its load. It starts a trial within seconds when the aim is missed,
 * and only after a long calm when the pool is far too large.
 */
final class Follower {
  private static final int GLANCE_SECONDS = 5;
  private static final int WINDOW_SECONDS = 60;
  private static final int CHECK_SECONDS = 10;
  private static final double FAR_TOO_LARGE = 0.75;
  private static final int SHORTEST_CALM = 20;
  private static final int LONGEST_CALM = 900;
  private static final int SHORTEST_PAUSE = 120;
  private static final int LONGEST_PAUSE = 3600;

  private final TunedPool pool;
  private final TuningGoal goal;
  private final Planner planner;
  private final Consumer<Outcome> outcomes;
  private final Deque<Second> window = new ArrayDeque<>();

  private int size;

  /** Seconds since the last trial, and those for which the pool has been far too large. */
  private int age;

  private int calm;
  private int calmNeeded = SHORTEST_CALM;
  private boolean wasCut;
  private boolean wasMet;

  /** After more threads did not help, none are tried for this long. */
  private int pause;

  Follower(TunedPool pool, TuningGoal goal, int size, Consumer<Outcome> outcomes) {
    this.pool = pool;
    this.goal = goal;
    this.size = size;
    this.outcomes = outcomes;
    planner = new Planner(pool, goal);
  }

  /** It ends when the pool throws. */
  void run() {
    runTrial(new Stage(size, goal.waitP95Millis));
    while (true) {
      window.add(pool.next());
      if (window.size() > WINDOW_SECONDS) {
        window.remove();
      }
      age++;
      if (age % GLANCE_SECONDS == 0 && isTooSmall()) {
        // A load that comes back so soon comes and goes, and the pool should stay large for it.
        calmNeeded =
            wasCut && age < 6 * calmNeeded ? Math.min(LONGEST_CALM, 3 * calmNeeded) : calmNeeded;
        runTrial(last(GLANCE_SECONDS));
      } else if (age % CHECK_SECONDS == 0) {
        calm = isFarTooLarge() ? calm + CHECK_SECONDS : 0;
        if (calm > calmNeeded) {
          runTrial(last(Planner.SECONDS_OF_LOAD));
        }
      }
    }
  }

  /** False in the middle of a trial. */
  boolean meetsAim() {
    return window.size() < GLANCE_SECONDS ? wasMet : last(Planner.SECONDS_OF_LOAD).meetsAim();
  }

  private boolean isTooSmall() {
    Stage lately = last(GLANCE_SECONDS);
    if (size >= goal.maxThreads
        || age < pause
        || lately.meetsAim()
        || (lately.started() == 0 && lately.queued == 0)) {
      return false;
    }
    Stage minute = last(WINDOW_SECONDS);
    return minute.completed >= Observer.FEWEST_TASKS
        && (planner.advised(lately) > size || (age >= WINDOW_SECONDS && !minute.meetsAim()));
  }

  private boolean isFarTooLarge() {
    Stage lately = last(Planner.SECONDS_OF_LOAD);
    return lately.completed >= Observer.FEWEST_TASKS
        && lately.meetsAim()
        && (planner.smaller(lately) <= FAR_TOO_LARGE * size
            || (age >= pause && (size < goal.minThreads || size > goal.maxThreads)));
  }

  private Stage last(int seconds) {
    Stage stage = new Stage(size, goal.waitP95Millis);
    window.stream().skip(Math.max(0, window.size() - seconds)).forEach(stage::add);
    return stage;
  }

  private void runTrial(Stage begun) {
    window.clear();
    wasMet = false;
    Outcome outcome = new Trial(pool, goal, planner, begun, true).run();
    boolean wasFutile =
        outcome.size > goal.maxThreads
            || (outcome.size < goal.maxThreads
                && (outcome.kind == Outcome.Kind.NOT_MET
                    || outcome.kind == Outcome.Kind.CONFOUNDED));
    pause = wasFutile ? Math.min(LONGEST_PAUSE, Math.max(SHORTEST_PAUSE, 2 * pause)) : 0;
    wasCut = outcome.size < size;
    size = outcome.size;
    age = 0;
    calm = 0;
    wasMet = outcome.kind == Outcome.Kind.MET;
    outcomes.accept(outcome);
  }
}
