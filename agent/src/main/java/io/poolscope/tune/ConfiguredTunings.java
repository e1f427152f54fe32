package io.poolscope.tune;

import io.poolscope.model.Author;
import io.poolscope.model.Change;
import io.poolscope.model.ChangeRefused;
import io.poolscope.model.ChangeSource;
import io.poolscope.model.ConfiguredSettings;
import io.poolscope.model.Control;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RunState;
import io.poolscope.model.Snapshot;
import io.poolscope.model.TuningGoal;
import io.poolscope.model.TuningRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Starts and stops tunings as the configuration says. */
final class ConfiguredTunings {
  private static final long RETRY_MILLIS = 10_000;
  private static final int MAX_SENTENCES = 20;

  private volatile Function<String, ConfiguredSettings> byPoolName =
      name -> ConfiguredSettings.NONE;
  private volatile boolean tunesAny;

  private final Control control;
  private final BiFunction<TuningRequest, Snapshot, TuningRun> launcher;
  private volatile List<String> degraded = Collections.emptyList();

  /** By pool. It belongs to the ticking thread. */
  private final Map<String, Attempt> attempts = new HashMap<>();

  private static final class Attempt {
    final TuningGoal goal;
    @Nullable TuningRun run;
    @Nullable String refusal;
    long checkedMillis;

    Attempt(TuningGoal goal) {
      this.goal = goal;
    }
  }

  ConfiguredTunings(Control control, BiFunction<TuningRequest, Snapshot, TuningRun> launcher) {
    this.control = control;
    this.launcher = launcher;
  }

  void use(Function<String, ConfiguredSettings> entries, boolean anyTunes) {
    byPoolName = entries;
    tunesAny = anyTunes;
  }

  void tick(Snapshot snapshot) {
    Function<String, ConfiguredSettings> entries = byPoolName;
    if (!tunesAny && attempts.isEmpty()) {
      return;
    }
    attempts.keySet().removeIf(name -> snapshot.pool(name) == null);
    for (PoolSnapshot pool : snapshot.pools) {
      boolean applies = pool.nameStable && pool.state == RunState.RUNNING;
      follow(pool.name, applies ? entries.apply(pool.name) : ConfiguredSettings.NONE, snapshot);
    }
    List<String> sentences = new ArrayList<>();
    for (Attempt attempt : attempts.values()) {
      if (attempt.refusal != null && sentences.size() < MAX_SENTENCES) {
        sentences.add("The configuration was not applied: " + attempt.refusal);
      }
    }
    degraded = sentences;
  }

  private void follow(String pool, ConfiguredSettings wanted, Snapshot snapshot) {
    TuningGoal goal = wanted.tune;
    Attempt attempt = attempts.get(pool);
    TuningRun run = attempt == null ? null : attempt.run;
    if (run != null && run.isRunning()) {
      if (!run.request.goal.equals(goal)) {
        boolean isSized =
            goal != null || wanted.settings.core != null || wanted.settings.max != null;
        run.feed.stop(
            new Stop(
                isSized ? Stop.Why.REPLACED : Stop.Why.WITHDRAWN,
                "The configuration has changed."));
      }
    } else if (goal == null) {
      attempts.remove(pool);
    } else if (attempt == null
        || !attempt.goal.equals(goal)
        || mayResume(attempt, snapshot.observedMillis)) {
      attempts.put(pool, begin(pool, goal, run, snapshot));
    }
  }

  private Attempt begin(
      String pool, TuningGoal goal, @Nullable TuningRun earlier, Snapshot snapshot) {
    Attempt attempt = new Attempt(goal);
    attempt.checkedMillis = snapshot.observedMillis;
    try {
      TuningRun run =
          launcher.apply(
              new TuningRequest(pool, goal, Author.of(ChangeSource.CONFIG, null), null, null),
              snapshot);
      if (earlier != null && !hasResized(earlier.gaveWayTo)) {
        run.own = earlier.own;
      }
      attempt.run = run;
    } catch (ChangeRefused refused) {
      attempt.refusal = refused.getMessage();
    }
    return attempt;
  }

  private static boolean hasResized(@Nullable Change change) {
    return change != null
        && change.author.source == ChangeSource.CONFIG
        && !StepChanges.sizesOf(change.before).equals(StepChanges.sizesOf(change.after));
  }

  /** What a person or the application has set holds until it is undone, or the entry is edited. */
  private boolean mayResume(Attempt attempt, long now) {
    TuningRun run = attempt.run;
    Change other = run == null ? null : run.gaveWayTo;
    if ((other != null && other.author.source == ChangeSource.CONFIG)
        || (run != null
            && (run.stoppedBy == Stop.Why.REPLACED || run.stoppedBy == Stop.Why.WITHDRAWN))) {
      return true;
    }
    if (now - attempt.checkedMillis < RETRY_MILLIS) {
      return false;
    }
    attempt.checkedMillis = now;
    if (run == null || run.stoppedBy == Stop.Why.FAILED) {
      return true;
    }
    attempt.refusal =
        run.request.pool
            + " is no longer tuned. "
            + run.view().summary
            + " Edit its entry to tune it again.";
    return other != null
        && control.changes().kept.stream()
            .anyMatch(change -> change.undoes != null && change.undoes.equals(other.id));
  }

  List<String> degraded() {
    return degraded;
  }
}
