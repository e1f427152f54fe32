package io.poolscope.model;

/** How tasks came in. With the rejected ones, these add up to the submitted ones. */
public final class Admissions {
  public final long coreWorker;
  public final long queue;
  public final long extraWorker;

  public Admissions(long coreWorker, long queue, long extraWorker) {
    this.coreWorker = coreWorker;
    this.queue = queue;
    this.extraWorker = extraWorker;
  }
}
