package io.poolscope.jvm;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Starts each piece of work at once. A thread stays for a second after its work, since changes come
 * in runs. The JDK's pools would do this too, but the agent would measure them.
 */
public final class OnDemandThreads {
  private static final long STAY_NANOS = SECONDS.toNanos(1);

  private final ThreadFactory threads;
  private final Queue<Runnable> handedOver = new ArrayDeque<>();
  private int idle;
  private boolean closed;

  public OnDemandThreads(ThreadFactory threads) {
    this.threads = threads;
  }

  /** Throws OutOfMemoryError if the JVM has no thread left. */
  public synchronized void run(Runnable work) {
    if (idle > handedOver.size()) {
      notifyAll();
    } else {
      threads.newThread(this::serve).start();
    }
    handedOver.add(work);
  }

  public synchronized void close() {
    closed = true;
    notifyAll();
  }

  private void serve() {
    boolean busy = true;
    while (busy) {
      busy = runNext();
    }
  }

  // A frame of its own, so that an idle thread holds no work, and with it no pool.
  private boolean runNext() {
    Runnable work = next();
    if (work != null) {
      work.run();
    }
    return work != null;
  }

  private synchronized @Nullable Runnable next() {
    long deadline = System.nanoTime() + STAY_NANOS;
    idle++;
    while (handedOver.isEmpty() && !closed && System.nanoTime() - deadline < 0) {
      try {
        NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      } catch (InterruptedException ignored) {
        // The application may interrupt any thread.
      }
    }
    idle--;
    // Nor must an interrupt that a setter has left fail the next change.
    boolean unused = Thread.interrupted();
    return handedOver.poll();
  }
}
