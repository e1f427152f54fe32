package io.poolscope.model;

import java.util.Collections;
import java.util.List;

/** A finding at its worst moment so far. */
public final class Peak {
  /** As it was told then. */
  public final Finding finding;

  public final long timeMillis;

  /**
   * The figure by which its rule tells a bad moment from a worse one, such as the queue's length.
   */
  public final double extent;

  /** One for each link of its chain, top first. It is empty where none had been read. */
  public final List<List<String>> stacks;

  public Peak(Finding finding, long timeMillis, double extent, List<List<String>> stacks) {
    this.finding = finding;
    this.timeMillis = timeMillis;
    this.extent = extent;
    this.stacks = Collections.unmodifiableList(stacks);
  }
}
