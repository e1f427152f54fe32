package io.poolscope.model;

import java.util.Collections;
import java.util.List;

/** What the outputs may read. No call resets or changes a figure. */
public interface Observations {
  AgentInfo agent();

  /** Counts and gauges as of this call; rates, timings and history as of the last second. */
  Snapshot snapshot();

  /** The findings that hold now, worst first, then the resolved ones if asked for. */
  List<Finding> findings(boolean withResolved);

  /** The resolved incidents that have made room for later ones. */
  default long droppedIncidents() {
    return 0;
  }

  /** How many findings the configuration hides now. */
  default int ignored() {
    return 0;
  }

  default Changes changes() {
    return Changes.NONE;
  }

  /** The latest of each pool, oldest first. */
  default List<Tuning> tunings() {
    return Collections.emptyList();
  }

  /** From around the peaks of incidents, oldest first. */
  default List<HistoryExcerpt> earlierHistory() {
    return Collections.emptyList();
  }

  default Doubts doubts() {
    return Doubts.NONE;
  }

  /** The sizes that would keep the pool's p95 wait under the aim. */
  default SizeAdvice advise(PoolSnapshot pool, double waitP95Millis) {
    return SizeAdvice.declined("No load was recorded.");
  }

  /** Somebody is looking, so the stacks of healthy pools are sampled too for a while. */
  default void watch() {}
}
