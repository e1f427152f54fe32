package io.poolscope.model;

/** A trial has shown that threads beyond these bring a pool nothing. */
public final class TriedLimit {
  public final int threads;

  /** The most tasks a second that the pool could finish. */
  public final double throughput;

  /** What the trial showed, in whole sentences. */
  public final String evidence;

  public TriedLimit(int threads, double throughput, String evidence) {
    this.threads = threads;
    this.throughput = throughput;
    this.evidence = evidence;
  }

  public String advice() {
    return "More than "
        + Figures.counted(threads, "thread")
        + " will not help, as a trial has shown. "
        + evidence
        + " Raise the limit behind the pool, or send it less.";
  }
}
