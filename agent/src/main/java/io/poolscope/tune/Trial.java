package io.poolscope.tune;

import io.poolscope.model.Figures;
import io.poolscope.model.TriedLimit;
import io.poolscope.model.TuningGoal;
import io.poolscope.model.TuningStep;
import io.poolscope.model.TuningStep.Decision;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * One search for the smallest size that meets the aim. It grows towards the advice while that
 * helps, works a backlog off, and then cuts back to what the load needs.
 */
final class Trial {
  static final int LONGEST_SECONDS = 600;

  private static final int RECOVERY_SECONDS = 10;
  private static final int RECOVERY_WINDOW = 3;

  private final TunedPool pool;
  private final TuningGoal goal;
  private final Planner planner;

  /** Whether a size that helps stays, though it falls short of the aim. */
  private final boolean keepsGains;

  private final Stage first;

  /** The largest size that is known to have helped. */
  private Stage reference;

  /** The last size that met the aim. */
  private @Nullable Stage enough;

  private int mostThreads;
  private @Nullable Harm harm;
  private double seconds;

  /** A step after which tasks were slower, failed or were rejected. */
  private static final class Harm {
    final Effect effect;
    final double slowdown;
    final TriedLimit limit;

    Harm(Effect effect, Stage smaller, Stage larger) {
      this.effect = effect;
      slowdown = Effect.slowdown(smaller, larger);
      double best = Math.max(smaller.capacity(), effect == Effect.NO_GAIN ? larger.capacity() : 0);
      int useful = smaller.reserved + (int) Math.round(best * smaller.runSeconds());
      limit =
          new TriedLimit(
              Math.max(smaller.size, Math.min(useful, larger.size - 1)),
              best,
              TrialText.harm(effect, smaller, larger));
    }
  }

  /** The first stage has the pool's present size, and what has been seen of it so far. */
  Trial(TunedPool pool, TuningGoal goal, Planner planner, Stage first, boolean keepsGains) {
    this.pool = pool;
    this.goal = goal;
    this.planner = planner;
    this.first = first;
    this.keepsGains = keepsGains;
    reference = first;
    mostThreads = goal.maxThreads;
  }

  /** For a pool whose size stays as it is unless the aim is met. */
  static Outcome once(TunedPool pool, TuningGoal goal, int size) {
    Planner planner = new Planner(pool, goal);
    Outcome outcome =
        new Trial(pool, goal, planner, new Stage(size, goal.waitP95Millis), false).run();
    return outcome.kind == Outcome.Kind.CONFOUNDED && outcome.limit != null
        ? new Trial(pool, goal, planner, new Stage(size, goal.waitP95Millis), false).run()
        : outcome;
  }

  Outcome run() {
    String obstacle = pool.obstacle();
    if (obstacle != null) {
      pool.note(first.step(Decision.KEEP, first.size, obstacle));
      return new Outcome(Outcome.Kind.NOT_MET, first.size, obstacle, null);
    }
    Observer now = new Observer(pool, planner, first);
    if (!now.takeBaseline()) {
      String summary = TrialText.tooLittleTraffic(first);
      pool.note(first.step(Decision.KEEP, first.size, summary));
      return new Outcome(Outcome.Kind.TOO_LITTLE_TRAFFIC, first.size, summary, null);
    }
    while (true) {
      now.judge(canGrow(now.stage), LONGEST_SECONDS - seconds);
      Stage stage = now.stage;
      seconds += stage.seconds + 1;
      if (now.effect == Effect.HELPS
          || (!now.effect.isHarm()
              && stage.size < reference.size
              && stage.completed >= Observer.FEWEST_TASKS)) {
        reference = stage;
      }
      boolean isMet = !now.effect.isHarm() && stage.meetsAim();
      TuningStep step =
          isMet ? afterMeeting(stage) : now.effect.isHarm() ? afterHarm(now) : afterMissing(stage);
      if (step == null || seconds >= LONGEST_SECONDS) {
        return isMet ? keep(stage) : giveUp(now);
      }
      now = new Observer(pool, planner, goal, step.nextThreads, stage, reference, take(step));
    }
  }

  private boolean canGrow(Stage stage) {
    return stage.size < mostThreads && (pool.shrinksAtOnce() || !isDrainingAtAdvice(stage));
  }

  private boolean isDrainingAtAdvice(Stage stage) {
    return stage.isDraining()
        && stage.size > first.size
        && stage.size >= Math.min(planner.advised(reference), planner.forEvenLoad(reference));
  }

  private boolean take(TuningStep step) {
    if (step.nextThreads != first.size) {
      return pool.resize(step);
    }
    pool.restore(step);
    return false;
  }

  private @Nullable TuningStep afterMeeting(Stage stage) {
    enough = stage;
    if (stage.size < goal.minThreads && goal.minThreads <= mostThreads) {
      return stage.step(
          Decision.GROW,
          goal.minThreads,
          "The aim is met, but with fewer threads than the least that is allowed.");
    }
    int next = planner.smaller(stage);
    if (next < stage.size) {
      return stage.step(
          Decision.SHRINK,
          next,
          "The aim is met, and a replay of the load says that " + next + " will do.");
    }
    // A pool of the advised size can meet the aim by luck, and so can one that is a thread short.
    int advised = stage.size == first.size ? 0 : Math.min(mostThreads, planner.advised(stage));
    if (advised > stage.size && stage.lateShare() > 0.01) {
      enough = null;
      planner.foundTooSmall(stage);
      return stage.step(Decision.GROW, stage.size + 1, "The aim is met too narrowly to hold.");
    }
    return null;
  }

  private @Nullable TuningStep afterMissing(Stage stage) {
    if (!stage.isDraining() && stage.started() == 0 && !stage.isRejecting()) {
      return null;
    }
    boolean wasCut = enough != null && stage.size < enough.size;
    if (wasCut || !stage.isDraining()) {
      planner.foundTooSmall(stage);
    }
    if (enough != null
        && wasCut
        && !keepsGains
        && enough.size > mostThreads
        && stage.size >= mostThreads) {
      return stage.step(Decision.STEP_BACK, enough.size, TrialText.missed(stage, goal) + ".");
    }
    if (!canGrow(stage)) {
      return null;
    }
    int advised = planner.advised(reference);
    int wanted;
    String why;
    if (advised > stage.size) {
      wanted = advised;
      why =
          ", and the advice for "
              + Figures.number(planner.demand(reference).perSecond())
              + " tasks/s is "
              + advised
              + " threads.";
    } else if (stage.isDraining() && !wasCut) {
      wanted = planner.toDrain(stage, reference);
      why = ", which more threads would work off sooner.";
    } else {
      wanted = stage.size + Math.max(1, stage.size / 10);
      why = ".";
    }

    int next =
        Math.min(
            Math.min(wanted, mostThreads), enough != null && wasCut ? enough.size : reach(stage));
    return stage.step(
        Decision.GROW,
        Math.max(next, Math.min(goal.minThreads, mostThreads)),
        TrialText.missed(stage, goal) + why);
  }

  private int reach(Stage stage) {
    // The other side may collapse, so the steps are short until one has helped.
    int reach = (reference.size > first.size ? 3 : 2) * stage.size;
    // Threads that cannot be taken back are added a few at a time.
    return pool.shrinksAtOnce()
        ? reach
        : Math.min(
            reach, Math.max(stage.size + stage.size / 4 + 1, planner.forEvenLoad(reference)));
  }

  private @Nullable TuningStep afterHarm(Observer now) {
    Stage stage = now.stage;
    if (enough != null && stage.size < enough.size && now.effect == Effect.REJECTS) {
      planner.foundTooSmall(stage);
      return stage.step(Decision.STEP_BACK, enough.size, TrialText.harm(now.effect, enough, stage));
    }
    if (stage.size <= reference.size) {
      return null;
    }
    harm = new Harm(now.effect, reference, stage);
    TriedLimit limit = harm.limit;
    mostThreads = limit.threads;
    boolean keepsUp = limit.throughput > 1.02 * planner.demand(reference).perSecond();
    boolean isUntried =
        limit.threads > reference.size || reference.isDraining() || reference.meetsAim();
    return keepsUp && isUntried && pool.shrinksAtOnce()
        ? stage.step(Decision.STEP_BACK, limit.threads, limit.evidence)
        : null;
  }

  private Outcome keep(Stage stage) {
    String summary = TrialText.met(stage, goal);
    pool.keep(stage.step(Decision.KEEP, stage.size, summary));
    return new Outcome(Outcome.Kind.MET, stage.size, summary, provenLimit());
  }

  /** A rejection says nothing of what stands behind the pool. */
  private @Nullable TriedLimit provenLimit() {
    return harm == null || harm.effect == Effect.REJECTS ? null : harm.limit;
  }

  private Outcome giveUp(Observer now) {
    Stage stage = now.stage;
    Stage last = !keepsGains ? first : now.effect.isHarm() ? reference : stage;
    String summary = whyNot(now);
    if (last.size != stage.size) {
      boolean unused = take(stage.step(Decision.STEP_BACK, last.size, summary));
    }
    Stage after =
        harm == null || last.size == stage.size || !pool.shrinksAtOnce()
            ? null
            : unrecovered(last, harm);
    if (after != null && harm != null) {
      summary =
          harm.limit.evidence
              + " But it was no better back at "
              + last.size
              + ", so the load or the other side may have changed meanwhile.";
      pool.keep(after.step(Decision.KEEP, last.size, summary));
      // After a collapse or failures the other side may need time, so that is not tried again.
      boolean mayRepeat =
          harm.effect == Effect.NO_GAIN
              && stage.completed > 0
              && now.stage.throughput() > 0.5 * first.throughput();
      return new Outcome(
          Outcome.Kind.CONFOUNDED, last.size, summary, mayRepeat ? harm.limit : null);
    }
    if (last.size != first.size || stage.size == first.size) {
      pool.keep(last.step(Decision.KEEP, last.size, summary));
    }
    return new Outcome(Outcome.Kind.NOT_MET, last.size, summary, provenLimit());
  }

  private String whyNot(Observer now) {
    if (harm != null) {
      String verdict = "More than " + TrialText.threads(harm.limit.threads) + " do not help. ";
      return (provenLimit() == null ? "" : verdict) + harm.limit.evidence;
    }
    if (now.effect.isHarm()) {
      return TrialText.harm(now.effect, reference, now.stage);
    }
    if (now.stage.size >= goal.maxThreads) {
      return TrialText.atBound(now.stage, goal);
    }
    return now.stage.started() == 0 && !now.stage.isDraining()
        ? TrialText.tooLittleTraffic(now.stage)
        : TrialText.missed(now.stage, goal)
            + " with "
            + TrialText.threads(now.stage.size)
            + ", and would be for too long to wait.";
  }

  /** Null once tasks run as they did at this size before. Otherwise the last seconds. */
  private @Nullable Stage unrecovered(Stage before, Harm seen) {
    Deque<Second> window = new ArrayDeque<>();
    Stage lately = before;
    int length =
        (int) Math.min(RECOVERY_SECONDS, Math.max(RECOVERY_WINDOW, 4 * before.runSeconds()));
    for (int i = 0; i < RECOVERY_SECONDS + length; i++) {
      window.add(pool.next());
      if (window.size() > length) {
        window.remove();
        lately = new Stage(before.size, goal.waitP95Millis);
        window.forEach(lately::add);
        boolean stays =
            seen.effect == Effect.FAILS
                ? Effect.failsMore(before, lately)
                : seen.effect == Effect.NO_GAIN
                    && Effect.slowdown(before, lately) > seen.slowdown / 2;
        if (!stays) {
          return null;
        }
      }
    }
    return lately;
  }
}
