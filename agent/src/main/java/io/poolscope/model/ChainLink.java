package io.poolscope.model;

/** Some threads on the way from a finding to its root. Those of the link before wait for them. */
public final class ChainLink {
  public final int threads;
  public final Activity activity;

  /** That they are the ones waited for was concluded, and not read from a lock or a future. */
  public final boolean inferred;

  public ChainLink(int threads, Activity activity, boolean inferred) {
    this.threads = threads;
    this.activity = activity;
    this.inferred = inferred;
  }
}
