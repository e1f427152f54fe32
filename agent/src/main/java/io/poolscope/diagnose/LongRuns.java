package io.poolscope.diagnose;

import io.poolscope.model.Cause;
import io.poolscope.model.Figures;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.WorkerSample;
import io.poolscope.model.WorkerSnapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The line at which most of a task type's long runs are now. On a server, that tells one endpoint
 * from the others.
 */
final class LongRuns {
  /** Null if none has a stack. */
  final @Nullable WorkerSample commonest;

  /** The workers at that line, scaled up from those with a stack. */
  final int workers;

  private final int busy;

  LongRuns(PoolSnapshot pool, RuleInput input, String task, long atLeastMillis) {
    Map<String, List<WorkerSample>> byFrame = new HashMap<>();
    int all = 0;
    int read = 0;
    for (WorkerSnapshot worker : pool.workers) {
      if (task.equals(worker.task)
          && input.ownMillis(PoolLoad.age(worker), Cause.UNKNOWN) >= atLeastMillis) {
        WorkerSample sample = input.sample(pool, worker);
        all++;
        read += sample == null ? 0 : 1;
        if (sample != null && !sample.lifelong) {
          byFrame
              .computeIfAbsent(String.valueOf(sample.activity.frame), frame -> new ArrayList<>())
              .add(sample);
        }
      }
    }
    List<WorkerSample> most =
        byFrame.values().stream()
            .max(Comparator.comparingInt(List::size))
            .orElse(Collections.emptyList());
    commonest = most.isEmpty() ? null : most.get(0);
    workers = read == 0 ? 0 : most.size() * all / read;
    busy = Math.max(workers, PoolLoad.orZero(pool.threads.active));
  }

  String sentence(WorkerSample sample, Chain chain) {
    return workers
        + " of its "
        + busy
        + " busy workers, "
        + Figures.percent((double) workers / busy)
        + ", have long been "
        + Phrases.doingAndWhy(sample.activity)
        + "."
        + ChainText.of(chain);
  }
}
