package io.poolscope.memory;

import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicLongArray;

/** Reads how a store's share of the agent's budget has changed. */
public final class StoreMeter {
  private static final AtomicLongArray USED = used();

  private final int store;
  private final long atStart;

  @SuppressWarnings("EnumOrdinal") // It is how the budget finds the count.
  public StoreMeter(Store store) {
    this.store = store.ordinal();
    this.atStart = USED.get(this.store);
  }

  /** Since this was made. */
  public long bytes() {
    return USED.get(store) - atStart;
  }

  private static AtomicLongArray used() {
    try {
      Field field = MemoryBudget.class.getDeclaredField("used");
      field.setAccessible(true);
      return (AtomicLongArray) field.get(MemoryBudget.OF_AGENT);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
