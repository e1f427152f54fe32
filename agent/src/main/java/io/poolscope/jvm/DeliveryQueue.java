package io.poolscope.jvm;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands items in order to a receiver that may block, on a thread that nobody waits for. */
public final class DeliveryQueue<T> {
  private final OnDemandThreads runners;
  private final int limit;
  private final Consumer<T> receiver;
  private final Queue<T> waiting = new ArrayDeque<>();
  private boolean delivering;
  private long dropped;

  /** The receiver deals with its own failures. */
  public DeliveryQueue(ThreadFactory threads, int limit, Consumer<T> receiver) {
    this.runners = new OnDemandThreads(threads);
    this.limit = limit;
    this.receiver = receiver;
  }

  public synchronized void add(T item) {
    if (waiting.size() >= limit) {
      dropped++;
      return;
    }
    waiting.add(item);
    if (!delivering) {
      try {
        runners.run(this::deliverAll);
        delivering = true;
      } catch (OutOfMemoryError ignored) {
        // The JVM is out of threads. The item goes with the next.
      }
    }
  }

  /** The items that came while the queue was full. */
  public synchronized long dropped() {
    return dropped;
  }

  /** Waits up to a second for what is left. */
  public synchronized void flush() throws InterruptedException {
    long deadline = System.nanoTime() + SECONDS.toNanos(1);
    while (delivering && System.nanoTime() - deadline < 0) {
      NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    runners.close();
  }

  private void deliverAll() {
    try {
      for (T item = next(); item != null; item = next()) {
        receiver.accept(item);
      }
    } catch (VirtualMachineError shortage) {
      synchronized (this) {
        // The rest goes with the next item.
        delivering = false;
      }
    }
  }

  private synchronized @Nullable T next() {
    if (waiting.isEmpty()) {
      delivering = false;
      notifyAll();
    }
    return waiting.poll();
  }
}
