package io.poolscope.output.prometheus;

import io.poolscope.model.PoolSnapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Remembers the last scrape, to bound the task series and to keep each of them from falling. */
final class PreviousScrape {
  /** Pairs of pool and task with series of their own. Those that have them keep them. */
  static final int MAX_TASK_TYPES = 5000;

  private Map<String, PoolSeries> last = new HashMap<>();

  List<TaskSeries> advance(List<PoolSnapshot> pools) {
    Map<String, PoolSeries> next = new HashMap<>();
    int room = MAX_TASK_TYPES;
    for (PoolSnapshot pool : pools) {
      PoolSeries series = last.computeIfAbsent(pool.name, PoolSeries::new);
      next.put(pool.name, series);
      room -= series.named();
    }
    List<TaskSeries> all = new ArrayList<>();
    for (PoolSnapshot pool : pools) {
      PoolSeries series = Objects.requireNonNull(next.get(pool.name));
      int before = series.named();
      all.addAll(series.advance(pool.taskTypes, room));
      room -= series.named() - before;
    }
    last = next;
    return all;
  }
}
