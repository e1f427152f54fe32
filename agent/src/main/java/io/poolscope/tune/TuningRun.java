package io.poolscope.tune;

import io.poolscope.diagnose.Bottleneck;
import io.poolscope.log.Log;
import io.poolscope.model.Change;
import io.poolscope.model.ChangeRefused;
import io.poolscope.model.ChangeSource;
import io.poolscope.model.Control;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Samples;
import io.poolscope.model.Settings;
import io.poolscope.model.Tuning;
import io.poolscope.model.Tuning.State;
import io.poolscope.model.TuningRequest;
import io.poolscope.model.TuningStep;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One tuning from its start to its end, on a thread of its own. */
final class TuningRun implements Runnable {
  static final int MAX_STEPS = 200;

  final TuningRequest request;
  final PoolFeed feed;
  final LiveTunedPool pool;

  /** What a withdrawn entry of the configuration goes back to. */
  volatile Settings own;

  volatile Stop.@Nullable Why stoppedBy;
  volatile @Nullable Change gaveWayTo;

  private final long id;
  private final long sinceMillis = System.currentTimeMillis();
  private final long changesBefore;
  private final Settings before;
  private final TunableSize sizes;
  private final StepChanges changes;
  private final TriedLimits limits;
  private final BiConsumer<String, String> summaries;
  private final CountDownLatch ended = new CountDownLatch(1);
  private long changesTold;

  // Guarded by this.
  private final Deque<TuningStep> steps = new ArrayDeque<>();
  private long droppedSteps;
  private State state = State.RUNNING;
  private @Nullable String summary;

  /** Throws {@link ChangeRefused} for a pool that is not to be tuned. */
  TuningRun(
      long id, TuningRequest request, PoolSnapshot first, Samples samples, Tunings.Means means) {
    this.id = id;
    this.request = request;
    Control control = means.control;
    limits = means.limits;
    summaries = means::announce;
    sizes = new TunableSize(first, request.goal);
    before = first.settings;
    own = before;
    changesBefore = control.changeCount();
    feed = new PoolFeed(first, samples);
    changes = new StepChanges(control, request, before);
    pool = new LiveTunedPool(request, sizes, feed, changes, means.readings, this::log);
  }

  @Override
  public void run() {
    Follower follower = null;
    try {
      if (request.follows()) {
        follower = new Follower(pool, request.goal, sizes.initial, this::afterTrial);
        follower.run();
      } else {
        tryOnce();
      }
    } catch (Stop stop) {
      stopped(stop, follower);
    } catch (RuntimeException | Error failure) {
      stopped(new Stop(Stop.Why.FAILED, "The tuning failed with " + failure + "."), follower);
    } finally {
      ended.countDown();
    }
  }

  private void tryOnce() {
    Outcome outcome = Trial.once(pool, request.goal, sizes.initial);
    limits.note(request.pool, outcome);
    end(outcome.kind == Outcome.Kind.MET ? State.MET : State.NOT_MET, explained(outcome));
  }

  private void afterTrial(Outcome outcome) {
    limits.note(request.pool, outcome);
    announce(explained(outcome));
  }

  /** With what the stacks show, where they know the limit that the trial has met. */
  private String explained(Outcome outcome) {
    Bottleneck bottleneck = new Bottleneck(feed.pool(), feed.samples());
    return outcome.kind == Outcome.Kind.NOT_MET && bottleneck.moreThreadsAreUseless()
        ? outcome.summary + bottleneck.sentence() + " " + bottleneck.advice()
        : outcome.summary;
  }

  private void stopped(Stop stop, @Nullable Follower follower) {
    String why = String.valueOf(stop.getMessage());
    State last = State.STOPPED;
    try {
      if (stop.why == Stop.Why.TIME_IS_UP) {
        changes.keep(why);
        last = follower != null && follower.meetsAim() ? State.MET : State.NOT_MET;
        why +=
            last == State.MET
                ? " The aim is met."
                : " The aim is not met, or there was too little traffic to tell.";
      } else if (stop.why != Stop.Why.LEAVING) {
        changes.takeBack(why);
      }
      if (stop.why == Stop.Why.WITHDRAWN) {
        changes.set(own, why);
      }
    } catch (Stop | ChangeRefused refused) {
      why += " " + refused.getMessage();
    } finally {
      stoppedBy = stop.why;
      end(last, why);
    }
  }

  private void end(State last, String text) {
    synchronized (this) {
      state = last;
      summary = text;
    }
    announce(text);
  }

  private void announce(String text) {
    if (changes.count() > changesTold) {
      changesTold = changes.count();
      Settings now = changes.settings();
      String sentence = text + " It has core " + now.core + " and max " + now.max + ".";
      summaries.accept(request.pool, sentence);
      Log.info("tuned " + request.pool + ": " + sentence);
    }
  }

  /** Of any change in the log. */
  void hear(Change change) {
    ChangeSource source = change.author.source;
    if (change.pool.equals(request.pool)
        && source != ChangeSource.TUNE
        && source != ChangeSource.ROLLBACK
        && change.id != null
        && change.id > changesBefore
        && isRunning()) {
      gaveWayTo = gaveWayTo == null ? change : gaveWayTo;
      feed.stop(
          new Stop(
              Stop.Why.GAVE_WAY,
              "It has given way to change "
                  + change.id
                  + " by "
                  + change.author.operator
                  + " ("
                  + source.id()
                  + ")."));
    }
  }

  private synchronized void log(TuningStep step) {
    if (steps.size() == MAX_STEPS) {
      steps.remove();
      droppedSteps++;
    }
    steps.add(step);
  }

  synchronized boolean isRunning() {
    return state == State.RUNNING;
  }

  void awaitEnd(long millis) {
    try {
      boolean unused = ended.await(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  synchronized Tuning view() {
    return new Tuning(
        id,
        request,
        sinceMillis,
        state,
        summary,
        before,
        changes.settings(),
        new ArrayList<>(steps),
        droppedSteps);
  }
}
