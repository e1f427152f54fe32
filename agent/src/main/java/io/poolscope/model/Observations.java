package io.poolscope.model;

import java.util.List;

/** What the doors may read. No call resets or changes a figure. */
public interface Observations {
  AgentInfo agent();

  /** Counts and gauges as of this call; rates, timings and history as of the last second. */
  Snapshot snapshot();

  /** The findings that hold now, worst first, then the resolved ones if asked for. */
  List<Finding> findings(boolean withResolved);
}
