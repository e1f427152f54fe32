package io.poolscope.output.json;

import static io.poolscope.model.Figures.orZero;

import io.poolscope.model.Finding;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Severity;
import io.poolscope.model.Snapshot;
import io.poolscope.model.ThreadGroupSnapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The order in which views list pools, and groups: those with an alarm first. Figures count by
 * their order of magnitude, so that healthy rows keep their places.
 */
public final class RowRanks {
  private final Map<String, Integer> firstAlarms;
  private final Map<String, Integer> ranks = new HashMap<>();

  /** The findings are the open ones, worst first. */
  RowRanks(Snapshot snapshot, List<Finding> findings) {
    firstAlarms = firstAlarms(findings);
    rank(
        snapshot.pools,
        pool -> pool.name,
        Comparator.<PoolSnapshot>comparingInt(
                pool -> -digits(orZero(pool.queueWait.p95Millis) / 10))
            .thenComparingInt(pool -> -digits(pool.tasks.submitted)));
    rank(
        snapshot.samples.census.listed(),
        group -> group.name,
        Comparator.<ThreadGroupSnapshot>comparingInt(group -> -digits(orZero(group.working))));
  }

  /** The rows that have an alarm, each with its place among them. */
  public static Map<String, Integer> firstAlarms(List<Finding> findings) {
    Map<String, Integer> places = new HashMap<>();
    for (Finding finding : findings) {
      if (finding.severity != Severity.INFO) {
        places.putIfAbsent(finding.pool, places.size());
        finding.otherPools.forEach(other -> places.putIfAbsent(other, places.size()));
      }
    }
    return places;
  }

  private static int digits(long value) {
    return Long.toString(value).length();
  }

  private <T> void rank(List<T> rows, Function<T, String> name, Comparator<T> byFigures) {
    List<T> sorted = new ArrayList<>(rows);
    sorted.sort(
        Comparator.<T>comparingInt(
                row -> firstAlarms.getOrDefault(name.apply(row), Integer.MAX_VALUE))
            .thenComparing(byFigures)
            .thenComparing(name));
    for (int i = 0; i < sorted.size(); i++) {
      ranks.put(name.apply(sorted.get(i)), i + 1);
    }
  }

  <T extends PoolJson> T ranked(T pool) {
    pool.rank = ranks.get(pool.name);
    return pool;
  }

  <T extends ThreadGroupJson> T rankedGroup(T group) {
    group.rank = ranks.get(group.name);
    return group;
  }
}
