package io.poolscope.model;

/** The gauges of one pool object at one moment. */
public final class GaugeReading {
  public final RunState state;
  public final Settings settings;

  /** Its active count is null where the recorded workers tell it better. */
  public final ThreadCounts threads;

  public final QueueState queue;

  public GaugeReading(RunState state, Settings settings, ThreadCounts threads, QueueState queue) {
    this.state = state;
    this.settings = settings;
    this.threads = threads;
    this.queue = queue;
  }
}
