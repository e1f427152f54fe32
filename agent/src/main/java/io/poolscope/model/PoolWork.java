package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the busy workers of the pools that were just sampled are doing. */
public final class PoolWork {
  public static final PoolWork NONE =
      new PoolWork(Collections.emptyMap(), Collections.emptySet(), false);

  public final Map<String, List<BusyThreads>> byPool;

  /** The pools in which one more task would have to wait. */
  public final Set<String> full;

  /** Every busy pool was sampled, and well enough to tell what no worker is doing. */
  public final boolean complete;

  public PoolWork(Map<String, List<BusyThreads>> byPool, Set<String> full, boolean complete) {
    this.full = Collections.unmodifiableSet(full);
    this.byPool = Collections.unmodifiableMap(byPool);
    this.complete = complete;
  }
}
