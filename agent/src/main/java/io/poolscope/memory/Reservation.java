package io.poolscope.memory;

import java.util.concurrent.atomic.AtomicLong;

/** The bytes that one owner has of a store, which all go back when the owner ends. */
public final class Reservation {
  private static final long CLOSED = Long.MIN_VALUE / 2;

  private final Store store;

  /** Negative once it is closed. */
  private final AtomicLong held = new AtomicLong();

  public Reservation(Store store) {
    this.store = store;
  }

  /** Returns false if there is no room. What is added after the end is not counted. */
  public boolean add(long bytes) {
    if (!store.reserve(bytes)) {
      return false;
    }
    if (held.addAndGet(bytes) < 0) {
      store.release(bytes);
    }
    return true;
  }

  public void subtract(long bytes) {
    if (held.addAndGet(-bytes) >= 0) {
      store.release(bytes);
    }
  }

  public void close() {
    store.release(Math.max(0, held.getAndSet(CLOSED)));
  }
}
