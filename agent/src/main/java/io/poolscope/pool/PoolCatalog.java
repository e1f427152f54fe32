package io.poolscope.pool;

import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolKind.Trait;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * The adapters and owners of every kind that the agent knows. Of several that fit, the first
 * counts.
 */
public final class PoolCatalog {
  public final List<PoolAdapter> adapters;
  private final List<OwnerKind> owners;

  public PoolCatalog(List<PoolAdapter> adapters, List<OwnerKind> owners) {
    this.adapters = Collections.unmodifiableList(adapters);
    this.owners = owners;
  }

  /**
   * The JDK's own scheduler and unparker run in the middle of a park, where a hook could deadlock.
   */
  public static boolean servesVirtualThreads(@Nullable Object threadFactory) {
    return threadFactory != null
        && threadFactory.getClass().getName().startsWith("java.lang.VirtualThread");
  }

  /** Null for a pool to leave alone. */
  public @Nullable PoolAdapter adapterOf(Object pool) {
    for (PoolAdapter adapter : adapters) {
      if (adapter.supports(pool.getClass()) && adapter.claims(pool)) {
        return adapter.kind().has(Trait.SAMPLED)
                || !servesVirtualThreads(adapter.threadFactory(pool))
            ? adapter
            : null;
      }
    }
    return null;
  }

  /** What the row that sums the pools past the limit is shown as. */
  public PoolKind kindOfSums() {
    for (PoolAdapter adapter : adapters) {
      if (adapter.supports(ThreadPoolExecutor.class)) {
        return adapter.kind();
      }
    }
    throw new IllegalStateException("no kind for ThreadPoolExecutor");
  }

  public @Nullable OwnerKind ownerKindOf(PoolKind kind) {
    for (OwnerKind owner : owners) {
      if (owner.canOwn(kind)) {
        return owner;
      }
    }
    return null;
  }

  /** The name that a framework knows the pool by, or null. */
  public @Nullable String beanName(Object pool, Object threadFactory) {
    for (OwnerKind owner : owners) {
      String name = owner.beanName(pool, threadFactory, this);
      if (name != null) {
        return name;
      }
    }
    return null;
  }

  public boolean isThreadRenewal(Throwable thrown) {
    for (PoolAdapter adapter : adapters) {
      if (adapter.isThreadRenewal(thrown)) {
        return true;
      }
    }
    return false;
  }
}
