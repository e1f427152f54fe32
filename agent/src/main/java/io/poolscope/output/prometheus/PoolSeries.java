package io.poolscope.output.prometheus;

import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.TaskTypeSnapshot;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The task series of one pool. What a type does between two scrapes is added to the series of the
 * name that it has then, so a new name changes no count, and no series falls.
 */
final class PoolSeries {
  /** One type at the last scrape. */
  private static final class Seen {
    final String label;
    final double[] values;

    Seen(String label, double[] values) {
      this.label = label;
      this.values = values;
    }
  }

  private final String pool;
  private final Map<String, TaskSeries> byLabel = new LinkedHashMap<>();
  private Map<String, Seen> byKey = new HashMap<>();

  PoolSeries(String pool) {
    this.pool = pool;
  }

  /** Its series, without that of the types past the limit. */
  int named() {
    return byLabel.size() - (byLabel.containsKey(PoolSnapshot.OTHER) ? 1 : 0);
  }

  /** The room is for this many more series with a name. */
  Collection<TaskSeries> advance(List<TaskTypeSnapshot> types, int room) {
    Map<String, Seen> now = new LinkedHashMap<>();
    int left = room;
    for (TaskTypeSnapshot type : types) {
      boolean fits =
          byLabel.containsKey(type.name) || (!type.name.equals(PoolSnapshot.OTHER) && left-- > 0);
      for (TaskTypeSnapshot part :
          type.parts.isEmpty() ? Collections.singletonList(type) : type.parts) {
        now.put(
            part.key, new Seen(fits ? type.name : PoolSnapshot.OTHER, TaskSeries.valuesOf(part)));
      }
    }
    dropRenamed(now);
    now.forEach(
        (key, seen) -> {
          Seen before = byKey.get(key);
          TaskSeries series =
              byLabel.computeIfAbsent(seen.label, label -> new TaskSeries(pool, label));
          byLabel.put(seen.label, series.plus(seen.values, before == null ? null : before.values));
        });
    byKey = now;
    return byLabel.values();
  }

  /** A series whose types all go to names that are new can end, and those begin with its counts. */
  private void dropRenamed(Map<String, Seen> now) {
    Map<String, Double> submitted = new HashMap<>();
    Set<String> staying = new HashSet<>();
    byKey.forEach(
        (key, before) -> {
          Seen seen = now.get(key);
          submitted.merge(before.label, before.values[TaskSeries.SUBMITTED], Double::sum);
          if (seen == null || byLabel.containsKey(seen.label)) {
            staying.add(before.label);
          }
        });
    now.values().forEach(seen -> staying.add(seen.label));
    // One that also holds what other types once added to it has to stay.
    byLabel
        .entrySet()
        .removeIf(
            series ->
                !staying.contains(series.getKey())
                    && Double.valueOf(series.getValue().shown[TaskSeries.SUBMITTED])
                        .equals(submitted.get(series.getKey())));
    byKey.values().removeIf(before -> !byLabel.containsKey(before.label));
  }
}
