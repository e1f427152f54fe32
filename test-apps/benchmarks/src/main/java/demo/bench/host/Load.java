package demo.bench.host;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;

/** Repeats a step on a plain thread, which adds no pool to those that the agent sees. */
final class Load {
  private final Thread thread;
  private volatile boolean stopped;
  // Written by the thread, and read once it has ended.
  private long sent;

  /** The step returns how many tasks it sent to measured pools. */
  Load(Duration pause, IntSupplier step) {
    thread =
        new Thread(
            () -> {
              do {
                sent += step.getAsInt();
                LockSupport.parkNanos(pause.toNanos());
              } while (!stopped);
            },
            "load");
    thread.setDaemon(true);
    // A host whose load has died would pass for a cheap one.
    thread.setUncaughtExceptionHandler(
        (dead, cause) -> {
          cause.printStackTrace();
          System.exit(1);
        });
    thread.start();
  }

  long stop() {
    stopped = true;
    LockSupport.unpark(thread);
    try {
      thread.join();
    } catch (InterruptedException e) {
      throw new IllegalStateException("interrupted while the load was ending", e);
    }
    return sent;
  }
}
