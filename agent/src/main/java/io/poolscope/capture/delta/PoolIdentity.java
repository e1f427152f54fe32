package io.poolscope.capture.delta;

import io.poolscope.model.PoolKind;

/** What never changes about a pool object. */
public final class PoolIdentity {

  /** Boxed once, so that looking it up needs no heap. */
  public final Long id;

  public final PoolKind kind;

  /** False for counts that belong to no live pool, such as the sum of those past the limit. */
  public final boolean isInstance;

  /**
   * One of several objects that make up a pool. The pool's own object is the instance, and tells
   * its limits.
   */
  public final boolean isPart;

  public final boolean olderThanAgent;

  public PoolIdentity(
      Long id, PoolKind kind, boolean isInstance, boolean isPart, boolean olderThanAgent) {
    this.id = id;
    this.kind = kind;
    this.isInstance = isInstance;
    this.isPart = isPart;
    this.olderThanAgent = olderThanAgent;
  }
}
