package io.poolscope.model;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The wait that a tuning aims for, and the sizes that it may try. */
public final class TuningGoal {
  /** A pool of one thread counts as ordered, and would then take no more without force. */
  public static final int FEWEST_THREADS = 2;

  public static final int MOST_THREADS = 32_767;
  public static final double DEFAULT_WAIT_MILLIS = 100;

  public final int minThreads;
  public final int maxThreads;
  public final double waitP95Millis;

  /** Accepts a pool that cannot give threads back at once. */
  public final boolean force;

  /** Null stands for the default. */
  public TuningGoal(
      @Nullable Integer minThreads, int maxThreads, @Nullable Double waitP95Millis, boolean force) {
    this.minThreads = minThreads == null ? FEWEST_THREADS : minThreads;
    this.maxThreads = maxThreads;
    this.waitP95Millis = waitP95Millis == null ? DEFAULT_WAIT_MILLIS : waitP95Millis;
    this.force = force;
  }

  /** Why no tuning can have this goal, or null. */
  public @Nullable String problem() {
    if (maxThreads < FEWEST_THREADS || maxThreads > MOST_THREADS) {
      return "takes from 2 to 32,767 threads at most, not " + maxThreads;
    }
    if (minThreads < 1 || minThreads > maxThreads) {
      return "takes from 1 to " + maxThreads + " threads at least, not " + minThreads;
    }
    return waitP95Millis >= 1
        ? null
        : "takes a wait of 1 ms or more, as no pool starts a task in no time";
  }

  public TuningGoal forced(boolean accepted) {
    return new TuningGoal(minThreads, maxThreads, waitP95Millis, accepted);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof TuningGoal)) {
      return false;
    }
    TuningGoal goal = (TuningGoal) other;
    return minThreads == goal.minThreads
        && maxThreads == goal.maxThreads
        && waitP95Millis == goal.waitP95Millis
        && force == goal.force;
  }

  @Override
  public int hashCode() {
    return Objects.hash(minThreads, maxThreads, waitP95Millis, force);
  }
}
