package io.poolscope.output.prometheus;

import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.TaskTypeSnapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Remembers the last scrape, to bound the task series and to keep each of them from falling. */
final class PreviousScrape {
  /** Pairs of pool and task with series of their own. Those that have them keep them. */
  static final int MAX_TASK_TYPES = 5000;

  private Map<String, Map<String, TaskSeries>> last = new HashMap<>();
  private int named;

  List<TaskSeries> advance(List<PoolSnapshot> pools) {
    Map<String, Map<String, TaskSeries>> next = new HashMap<>();
    List<TaskSeries> all = new ArrayList<>();
    int stillNamed = 0;
    for (PoolSnapshot pool : pools) {
      Map<String, TaskSeries> known = last.getOrDefault(pool.name, Collections.emptyMap());
      Map<String, TaskSeries> current = new HashMap<>();
      for (Map.Entry<String, double[]> task : sumByLabel(pool, known).entrySet()) {
        TaskSeries before = known.get(task.getKey());
        TaskSeries series =
            before == null
                ? new TaskSeries(pool.name, task.getKey(), task.getValue())
                : before.next(task.getValue());
        current.put(task.getKey(), series);
        all.add(series);
        stillNamed += task.getKey().equals(PoolSnapshot.OTHER) ? 0 : 1;
      }
      next.put(pool.name, current);
    }
    last = next;
    named = stillNamed;
    return all;
  }

  private Map<String, double[]> sumByLabel(PoolSnapshot pool, Map<String, TaskSeries> known) {
    Map<String, double[]> sums = new LinkedHashMap<>();
    for (TaskTypeSnapshot type : pool.taskTypes) {
      boolean fits =
          known.containsKey(type.name)
              || (!type.name.equals(PoolSnapshot.OTHER) && named++ < MAX_TASK_TYPES);
      String label = fits ? type.name : PoolSnapshot.OTHER;
      TaskSeries.add(type, sums.computeIfAbsent(label, unused -> new double[TaskSeries.VALUES]));
    }
    return sums;
  }
}
