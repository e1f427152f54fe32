package io.poolscope.model;

/** What became of the alerts for one type of channel, since the start. */
public final class Deliveries {
  public final String channel;

  /** Messages that the service accepted. */
  public final long delivered;

  /** Attempts that it refused or did not answer, retries included. */
  public final long failed;

  /** Events that were given up. */
  public final long dropped;

  public Deliveries(String channel, long delivered, long failed, long dropped) {
    this.channel = channel;
    this.delivered = delivered;
    this.failed = failed;
    this.dropped = dropped;
  }
}
