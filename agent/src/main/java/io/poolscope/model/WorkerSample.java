package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** The last stack read from a worker, and what was seen of that run over time. */
public final class WorkerSample {

  /** The {@link WorkerSnapshot#run} that it belongs to. */
  public final long run;

  public final long timeMillis;
  public final Activity activity;
  public final @Nullable AwaitedThread holder;

  /** How long the thread has been seen not to move. */
  public final long stillMillis;

  /** Every stack of this run was on the CPU. */
  public final boolean alwaysOnCpu;

  /** This run was seen to wait for work, so it is a loop that is not meant to end. */
  public final boolean lifelong;

  /** This run was seen in many different methods. */
  public final boolean varied;

  public WorkerSample(
      long run,
      long timeMillis,
      Activity activity,
      @Nullable AwaitedThread holder,
      long stillMillis,
      boolean alwaysOnCpu,
      boolean lifelong,
      boolean varied) {
    this.varied = varied;
    this.run = run;
    this.timeMillis = timeMillis;
    this.activity = activity;
    this.holder = holder;
    this.stillMillis = stillMillis;
    this.alwaysOnCpu = alwaysOnCpu;
    this.lifelong = lifelong;
  }
}
