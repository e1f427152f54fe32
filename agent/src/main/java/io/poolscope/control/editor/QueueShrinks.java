package io.poolscope.control.editor;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.poolscope.gauge.Queues;
import io.poolscope.gauge.RequestedCapacities;
import io.poolscope.log.Log;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;

/** A thread for each queue that holds more than its requested capacity, until it has drained. */
final class QueueShrinks {
  static final int MAX = 64;

  /** The queue is held for this long at a time. A shorter wait would lose its place in line. */
  private static final long WAIT_NANOS = SECONDS.toNanos(60);

  private final ThreadFactory threads;
  private final List<Shrink> waiting = new ArrayList<>();
  private volatile boolean closed;

  QueueShrinks(ThreadFactory threads) {
    this.threads = threads;
  }

  synchronized void follow(Collection<?> queue) {
    if (closed || waiting.stream().anyMatch(shrink -> shrink.queue.get() == queue)) {
      return;
    }
    if (waiting.size() >= MAX) {
      throw new IllegalStateException(MAX + " other queues are waiting to shrink");
    }
    Shrink shrink = new Shrink(queue);
    shrink.thread.start();
    waiting.add(shrink);
  }

  /** Gives them a second to finish, then leaves each queue at the capacity it has reached. */
  void close() throws InterruptedException {
    long deadline = System.nanoTime() + SECONDS.toNanos(1);
    for (Shrink shrink : waiting()) {
      MICROSECONDS.timedJoin(shrink.thread, (deadline - System.nanoTime()) / 1000);
    }
    closed = true;
    for (Shrink shrink : waiting()) {
      shrink.thread.interrupt();
      shrink.thread.join(1000);
    }
  }

  private synchronized List<Shrink> waiting() {
    return new ArrayList<>(waiting);
  }

  /** Under the monitor, so that a new request finds either a thread that sees it, or none. */
  private synchronized boolean leaveIfDone(Shrink shrink) {
    Collection<?> queue = shrink.queue.get();
    boolean done = queue == null || RequestedCapacities.of(queue) == null;
    return done && waiting.remove(shrink);
  }

  private final class Shrink implements Runnable {
    final WeakReference<Collection<?>> queue;
    final Thread thread = threads.newThread(this);

    Shrink(Collection<?> queue) {
      this.queue = new WeakReference<>(queue);
    }

    @Override
    public void run() {
      while (!leaveIfDone(this)) {
        LockSupport.parkNanos(step());
      }
    }

    /** Returns how long to pause before the next. */
    private long step() {
      Collection<?> live = queue.get();
      try {
        if (live != null && closed) {
          giveUp(live, "the agent is leaving");
        } else if (live != null) {
          ResizableQueue resizable = new ResizableQueue(live);
          boolean over = resizable.shrinkFurther(WAIT_NANOS);
          // Each step copies the array, which must stay a small part of the queue's time.
          return !over && resizable.isArray() ? MICROSECONDS.toNanos(Queues.size(live)) : 0;
        }
      } catch (InterruptedException | TimeoutException ignored) {
        // The next step sees whether the agent is leaving.
      } catch (ReflectiveOperationException | RuntimeException | OutOfMemoryError failure) {
        if (live != null) {
          giveUp(live, failure.toString());
        }
      }
      return 0;
    }

    private void giveUp(Collection<?> live, String cause) {
      Integer requested = RequestedCapacities.of(live);
      RequestedCapacities.clear(live);
      if (requested != null) {
        Log.warn(
            "A queue keeps the capacity "
                + Queues.capacity(live)
                + ": it had not drained to "
                + requested
                + ", and "
                + cause
                + ".");
      }
    }
  }
}
