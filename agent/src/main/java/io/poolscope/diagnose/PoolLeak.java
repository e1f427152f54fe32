package io.poolscope.diagnose;

import io.poolscope.model.Figures;
import io.poolscope.model.Instances;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One place keeps making pools that are never shut down. */
final class PoolLeak implements Rule {
  static final String ADVICE = "Make one pool and share it, or call shutdown in a finally block.";

  /** Enough where one place makes pools of one name, lately, and never shuts one down. */
  private static final int FEW = 10;

  /** Enough in any case: a factory method, or a pool for each tenant, stays below it. */
  private static final int MANY = 50;

  /** Past this, even single threads that were made at one time are no fixed set of stripes. */
  private static final int TOO_MANY_STRIPES = 300;

  private static final int RISES = 5;
  private static final long LATELY_MILLIS = 300_000;
  private static final int CRITICAL_THREADS = 1000;

  /** The pools of one row, or the single pools that were made at one place. */
  private static final class Place {
    PoolSnapshot first;
    int rows;
    int unclosed;
    int unused;
    int closed;
    int threads;

    int most;
    int rises;
    long roseAt;

    Place(PoolSnapshot first) {
      this.first = first;
    }

    void add(PoolSnapshot pool) {
      Instances instances = pool.instances;
      if (rows++ == 0) {
        first = pool;
      }
      unclosed += instances.running + instances.abandoned;
      unused += instances.idle + instances.abandoned;
      closed += instances.created - instances.running - instances.abandoned;
      threads += PoolLoad.orZero(pool.threads.size);
    }

    void clear() {
      rows = unclosed = unused = closed = threads = 0;
    }
  }

  private final Map<String, Place> places = new HashMap<>();

  /** A digest of the counts that last gave nothing. In most JVMs they never change again. */
  private long settled = -1;

  @Override
  public void check(RuleInput input, List<FindingCandidate> out) {
    long counts = 0;
    for (PoolSnapshot pool : input.snapshot.pools) {
      counts =
          31 * (31 * counts + pool.instances.created)
              + pool.instances.idle
              + pool.instances.abandoned;
    }
    if (counts != settled) {
      int before = out.size();
      judge(input, out);
      settled = out.size() == before ? counts : -1;
    }
  }

  private void judge(RuleInput input, List<FindingCandidate> out) {
    places.values().forEach(Place::clear);
    for (PoolSnapshot pool : input.snapshot.pools) {
      // A thread-per-task executor that is dropped holds nothing.
      if (!pool.kind.has(Trait.THREAD_PER_TASK) && !pool.name.equals(PoolSnapshot.OTHER)) {
        // Pools that each have a name of their own can be counted only by their place.
        String key =
            pool.createdBy == null || pool.instances.created > 1 ? pool.name : pool.createdBy;
        places.computeIfAbsent(key, unused -> new Place(pool)).add(pool);
      }
    }
    places.values().removeIf(place -> place.rows == 0);
    long now = input.snapshot.observedMillis;
    for (Place place : places.values()) {
      if (place.unclosed > place.most) {
        place.most = place.unclosed;
        place.rises++;
        place.roseAt = now;
      }
      if (leaks(place, now)) {
        out.add(describe(place));
      } else if (place.rows == 1
          && place.first.isCounted()
          && place.closed == 0
          && place.rises >= 3
          && now == place.roseAt) {
        out.add(
            new FindingCandidate(RuleName.POOL_LEAK, place.first.name)
                .tooEarly(
                    Figures.counted(place.unclosed, "pool") + " made, and none shut down yet."));
      }
    }
  }

  private static boolean leaks(Place place, long now) {
    if (place.rows > 1) {
      // Pools with names of their own come from a shared factory, unless it never stops making
      // them.
      return place.rises >= RISES && place.unused >= MANY && now - place.roseAt < LATELY_MILLIS;
    }
    if (!place.first.isCounted()) {
      // Whether these are in use is not known.
      return place.unclosed >= MANY;
    }
    if (place.rises < RISES) {
      boolean stripes = PoolLoad.orZero(place.first.settings.max) == 1;
      return place.unused >= (stripes ? TOO_MANY_STRIPES : MANY);
    }
    return place.unused >= MANY
        || (place.closed == 0
            && place.unclosed >= FEW
            && place.unused >= FEW / 2
            // A component that sets its pools up in advance leaves most without a thread.
            && place.threads >= FEW
            && now - place.roseAt < LATELY_MILLIS);
  }

  private static FindingCandidate describe(Place place) {
    String createdBy = place.first.createdBy;
    return new FindingCandidate(RuleName.POOL_LEAK, place.first.name)
        .severity(place.threads >= CRITICAL_THREADS ? Severity.CRITICAL : Severity.WARNING)
        .steadied(0)
        .with("createdBy", createdBy)
        .measuredBy("pools", place.unclosed)
        .with("threads", place.threads)
        .says(
            Figures.counted(place.unclosed, "pool")
                + Phrases.optional(" made at ", createdBy, "")
                + " were never shut down. "
                + (place.first.isCounted()
                    ? Figures.number(place.unused) + " of them are no longer used, and they hold "
                    : "They hold ")
                + Figures.counted(place.threads, "thread")
                + ".",
            ADVICE);
  }
}
