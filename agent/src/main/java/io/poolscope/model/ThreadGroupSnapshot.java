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
  private static final int DRAINING_SECONDS = 30;

  /** What the row stands for. */
  public enum Standing {
    LIVE,
    /** It had threads for a while, and has none now. It is no longer listed. */
    ENDED,
    /**
     * The workers of the pool of this name, in the tasks that the pool does not count. It is not
     * listed.
     */
    PART_OF_POOL,
    /**
     * All threads of the event loops or carriers of this name, which have rules of their own. It is
     * not listed.
     */
    SAMPLED_POOL
  }

  public final String name;
  public final Standing standing;
  public final boolean virtual;
  public final int size;

  /** Null before the first stack. */
  public final @Nullable Integer working;

  public final @Nullable Double cpuCores;

  /** Of the working threads, largest first. */
  public final List<TimeShare> time;

  public final List<StackShare> stacks;

  /** Only its threads and active threads are known. */
  public final History history;

  /** Most threads first. */
  public final List<ThreadPlace> places;

  /** How long all of its threads have been at work at every look, with none new among them. */
  public final long fullyBusyMillis;

  /** The longest that one of them lately stood still at work and then went on. */
  public final long usualStillMillis;

  /** How long new threads have kept coming. */
  public final long arrivingMillis;

  /** How long many of its threads have waited for locks or connections at every look. */
  public final long contendedMillis;

  public ThreadGroupSnapshot(
      String name,
      Standing standing,
      boolean virtual,
      int size,
      @Nullable Integer working,
      @Nullable Double cpuCores,
      List<TimeShare> time,
      List<StackShare> stacks,
      History history,
      List<ThreadPlace> places,
      long fullyBusyMillis,
      long usualStillMillis,
      long arrivingMillis,
      long contendedMillis) {
    this.name = name;
    this.standing = standing;
    this.virtual = virtual;
    this.size = size;
    this.working = working;
    this.cpuCores = cpuCores;
    this.time = Collections.unmodifiableList(time);
    this.stacks = Collections.unmodifiableList(stacks);
    this.history = history;
    this.places = Collections.unmodifiableList(places);
    this.fullyBusyMillis = fullyBusyMillis;
    this.usualStillMillis = usualStillMillis;
    this.arrivingMillis = arrivingMillis;
    this.contendedMillis = contendedMillis;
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

  /**
   * The threads there are not stuck: they are a batch that a lock lets through in turn, or they
   * wait for a carrier.
   */
  public boolean awaitsItsTurn(ThreadPlace place) {
    boolean drains =
        arrivingMillis == 0
            && history.last(DRAINING_SECONDS).stream().anyMatch(point -> point.threads > size);
    return place.activity.waitsForCarrier()
        || (virtual && drains && place.activity.cause == Cause.LOCK);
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
