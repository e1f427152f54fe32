package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One row of threads that belong to no known pool: those of one name pattern. */
public final class ThreadGroupSnapshot {
  /** The reserved name under which the groups past the limit are summed. */
  public static final String OTHER = "~other-threads";

  private static final double QUIET_CORES = 0.05;
  private static final int QUIET_SECONDS = 10;

  /** What the row stands for. */
  public enum Standing {
    LIVE,
    /** It had threads for a while, and has none now. It is no longer listed. */
    ENDED,
    /**
     * The workers of the pool of this name, in the tasks that the pool does not count. It is not
     * listed.
     */
    PART_OF_POOL
  }

  public final String name;
  public final Standing standing;
  public final int size;

  /** Null before the first stack. */
  public final @Nullable Integer working;

  public final @Nullable Double cpuCores;

  /** Of the working threads, largest first. */
  public final List<TimeShare> time;

  /** Only its threads and active threads are known. */
  public final History history;

  /** Most threads first. */
  public final List<ThreadPlace> places;

  /** How long all of its threads have been at work at every look, with none new among them. */
  public final long fullyBusyMillis;

  /** The longest that one of them lately stood still at work and then went on. */
  public final long usualStillMillis;

  public ThreadGroupSnapshot(
      String name,
      Standing standing,
      int size,
      @Nullable Integer working,
      @Nullable Double cpuCores,
      List<TimeShare> time,
      History history,
      List<ThreadPlace> places,
      long fullyBusyMillis,
      long usualStillMillis) {
    this.name = name;
    this.standing = standing;
    this.size = size;
    this.working = working;
    this.cpuCores = cpuCores;
    this.time = Collections.unmodifiableList(time);
    this.history = history;
    this.places = Collections.unmodifiableList(places);
    this.fullyBusyMillis = fullyBusyMillis;
    this.usualStillMillis = usualStillMillis;
  }

  /** A group never takes a pool's name. */
  public static String nameBeside(Predicate<String> isPool, String pattern) {
    return isPool.test(pattern) ? pattern + "~threads" : pattern;
  }

  /** It hardly works and does not grow, so views fold it away. */
  public boolean isQuiet() {
    List<HistoryPoint> lately = history.last(QUIET_SECONDS);
    double atWork = 0;
    for (HistoryPoint point : lately) {
      atWork += Math.max(0, point.active) / lately.size();
    }
    return atWork < 0.5
        && (cpuCores == null || cpuCores < QUIET_CORES)
        && (lately.isEmpty() || size - lately.get(0).threads < QUIET_SECONDS / 2);
  }

  /** The longest that a thread at work has stood at one place, or null if none is at work. */
  public @Nullable Long longestStillMillis() {
    Long longest = null;
    for (ThreadPlace place : places) {
      if (place.occupation != Occupation.IDLE && (longest == null || place.stillMillis > longest)) {
        longest = place.stillMillis;
      }
    }
    return longest;
  }
}
