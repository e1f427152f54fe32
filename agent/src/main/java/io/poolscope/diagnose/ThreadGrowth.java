package io.poolscope.diagnose;

import io.poolscope.model.Cause;
import io.poolscope.model.Figures;
import io.poolscope.model.History;
import io.poolscope.model.HistoryPoint;
import io.poolscope.model.Occupation;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Profile;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import io.poolscope.model.ThreadGroupSnapshot;
import io.poolscope.model.ThreadPlace;
import java.util.List;

/** A pool with no bound, or a group, keeps growing because its tasks do not end. */
final class ThreadGrowth implements Rule {
  /** Quick growth shows in the first, and a leak of one thread in half a minute in the last. */
  private static final int[] WINDOW_SECONDS = {9, 60, 600};

  private static final int NOTICED = 8;
  private static final int NOTABLE = 20;

  /**
   * So many that wait for nothing are a leak, and so many in long tasks have grown before the agent
   * looked.
   */
  private static final int VERY_MANY = 200;

  /** An idle virtual thread is as cheap as the connection that it serves. */
  private static final int VERY_MANY_VIRTUAL = 10_000;

  private static final int AS_GOOD_AS_UNBOUNDED = 10_000;
  private static final int CRITICAL_THREADS = 4000;
  private static final double NEAR_LIMIT = 0.7;
  private static final long OLD_TASK_MILLIS = 3000;

  @Override
  public void check(RuleInput input, List<FindingCandidate> out) {
    for (PoolSnapshot pool : input.pools) {
      if (pool.kind.canBeReplayed()
          && PoolLoad.orZero(pool.settings.max) >= AS_GOOD_AS_UNBOUNDED
          && PoolLoad.orZero(pool.threads.active) >= NOTICED) {
        check(pool, input, out);
      }
    }
    for (ThreadGroupSnapshot group : input.samples.census.judged()) {
      // The carriers' own rules tell of threads that wait for one.
      if ((group.virtual || group.standing == ThreadGroupSnapshot.Standing.LIVE)
          && group.size >= NOTICED
          && !group.places.isEmpty()
          && !group.places.get(0).activity.waitsForCarrier()) {
        check(group, input, out);
      }
    }
  }

  private static void check(PoolSnapshot pool, RuleInput input, List<FindingCandidate> out) {
    Profile profile = input.samples.profile(pool.name);
    long old =
        pool.workers.stream()
            .filter(
                worker ->
                    input.ownMillis(PoolLoad.age(worker), Cause.UNKNOWN) >= OLD_TASK_MILLIS
                        && !profile.awaitsWork(worker))
            .count();
    Growth growth = Growth.of(pool.history);
    boolean isOpen = input.open(RuleName.THREAD_GROWTH, pool.name) != null;
    boolean hasGrown =
        old >= (isOpen ? NOTABLE : VERY_MANY) && new RecentHistory(pool, 10).keepsArriving();
    if (!hasGrown && (growth.threads < NOTICED || 2 * old < growth.threads)) {
      return;
    }
    int size = PoolLoad.orZero(pool.threads.size);
    FindingCandidate candidate = candidate(pool.name, size, false, growth, input);
    if (!hasGrown && growth.threads < NOTABLE) {
      growth.doubt(candidate, size, out);
      return;
    }
    Bottleneck bottleneck = input.bottleneck(pool);
    out.add(
        bottleneck
            .explain(candidate)
            .with("createdBy", pool.createdBy)
            .says(
                growth.sentence(size)
                    + " The pool has no bound, and "
                    + old
                    + " of its tasks have run for over "
                    + Figures.duration(OLD_TASK_MILLIS)
                    + "."
                    + bottleneck.sentence(),
                bottleneck.adviceOnHang()
                    + " Give the pool a max, or it will use up the JVM's threads."));
  }

  private static void check(
      ThreadGroupSnapshot group, RuleInput input, List<FindingCandidate> out) {
    Growth growth = Growth.of(group.history);
    ThreadPlace place = group.places.get(0);
    boolean staysLarge =
        input.open(RuleName.THREAD_GROWTH, group.name) != null && place.slowThreads >= NOTABLE;
    // Threads that come and go, or wake for work, are only more load.
    if (!staysLarge && (growth.threads < NOTICED || place.stillMillis < OLD_TASK_MILLIS)) {
      return;
    }
    FindingCandidate candidate = candidate(group.name, group.size, group.virtual, growth, input);
    Chain chain = input.chain(group.name, place);
    String summary =
        growth.sentence(group.size)
            + " "
            + place.threads
            + " of them are "
            + (place.occupation == Occupation.IDLE && place.activity.awaitsWork
                ? "waiting for work" + Phrases.optional(" in ", place.activity.frame, "")
                : Phrases.doingAndWhy(place.activity))
            + "."
            + ChainText.of(chain);
    Cause cause = place.activity.cause;
    boolean inTask =
        place.occupation != Occupation.IDLE
            || place.activity.awaitsResult()
            || cause == Cause.RATE_LIMIT
            || (cause == Cause.SLEEP && place.slowThreads > 0);
    if (!staysLarge && growth.threads < NOTABLE) {
      growth.doubt(candidate, group.size, out);
    } else if (inTask
        || staysLarge
        || growth.threads >= (group.virtual ? VERY_MANY_VIRTUAL : VERY_MANY)) {
      out.add(
          candidate
              .at(chain)
              .says(
                  summary,
                  (group.virtual
                              && cause.isSharedResource()
                              && place.holder == null
                              && chain.leak == null
                          ? "More work comes than that limit lets through: raise it, or shorten the work behind it."
                          : inTask
                              ? input.onHang(chain)
                              : "Look for the timer, client or connection that is made again and again, and never closed.")
                      + (group.virtual
                          ? " Turn work away once too much waits, or the threads will use up the heap."
                          : " A pool with a bound would keep the threads from using up the JVM.")));
    } else {
      out.add(
          candidate.unclear(
              summary
                  + " That is more connections, a pool that fills, or a leak. Look at whether the number settles."));
    }
  }

  private static FindingCandidate candidate(
      String row, int size, boolean virtual, Growth growth, RuleInput input) {
    Long limit = input.samples.jvm.threadLimit;
    int all = Math.max(size, PoolLoad.orZero(input.samples.census.threads));
    boolean nearLimit =
        !virtual && (all >= CRITICAL_THREADS || (limit != null && all >= NEAR_LIMIT * limit));
    return new FindingCandidate(RuleName.THREAD_GROWTH, row)
        .severity(nearLimit ? Severity.CRITICAL : Severity.WARNING)
        .steadied(2)
        .measuredBy("threads", size)
        .with("newThreads", growth.threads)
        .with("threadLimit", nearLimit ? limit : null);
  }

  /** The largest rise of a row's threads that went on through a whole window. */
  private static final class Growth {
    int threads;
    int seconds;

    static Growth of(History history) {
      Growth growth = new Growth();
      for (int window : WINDOW_SECONDS) {
        List<HistoryPoint> points = history.last(window);
        int last = points.size() - 1;
        if (last + 1 >= WINDOW_SECONDS[0] - 2) {
          int rise = points.get(last).threads - points.get(0).threads;
          boolean steady = true;
          for (int third = 0; third < 3; third++) {
            steady &=
                points.get((third + 1) * last / 3).threads - points.get(third * last / 3).threads
                    > rise / 10;
          }
          if (steady && rise > growth.threads) {
            growth.threads = rise;
            growth.seconds = last;
          }
        }
      }
      return growth;
    }

    String sentence(int size) {
      return threads == 0
          ? "It has grown to " + Figures.counted(size, "thread") + "."
          : "It has grown by "
              + threads
              + " to "
              + Figures.counted(size, "thread")
              + " in "
              + Figures.duration(seconds * 1000L)
              + ".";
    }

    /** Growth that is too slow to become notable within a watch holds no verdict back. */
    void doubt(FindingCandidate candidate, int size, List<FindingCandidate> out) {
      if (2 * threads >= seconds) {
        out.add(candidate.tooEarly(sentence(size) + " It may yet settle."));
      }
    }
  }
}
