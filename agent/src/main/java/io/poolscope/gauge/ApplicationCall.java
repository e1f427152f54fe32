package io.poolscope.gauge;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call of the application's code, which one thread makes while another waits a short while. */
final class ApplicationCall<T> implements Runnable {
  // Patience is counted in looks and not by the clock, so a pause of the whole JVM uses up none.
  private static final long LOOK_MILLIS = 10;
  private static final int MAX_LOOKS = 200;
  private static final int MAX_LOOKS_AT_A_WAIT = 10;

  /** A slow call is repeated so seldom that it takes a tenth of the time, within this limit. */
  private static final long MAX_REST_NANOS = SECONDS.toNanos(5);

  private final CountDownLatch ended = new CountDownLatch(1);
  private final Runnable onEnd;
  private final long startNanos = System.nanoTime();
  private volatile long endNanos;
  private volatile @Nullable Thread runner;
  private volatile @Nullable Supplier<T> code;
  private volatile @Nullable T result;
  private volatile @Nullable String thrown;
  private volatile boolean givenUp;

  ApplicationCall(Supplier<T> code, Runnable onEnd) {
    this.code = code;
    this.onEnd = onEnd;
  }

  @Override
  public void run() {
    runner = Thread.currentThread();
    try {
      Supplier<T> once = code;
      result = once == null ? null : once.get();
    } catch (Throwable failure) {
      // Its message would be the application's code again.
      thrown = failure.getClass().getName();
    } finally {
      code = null;
      runner = null;
      result = givenUp ? null : result;
      endNanos = System.nanoTime();
      onEnd.run();
      ended.countDown();
    }
  }

  /** Null if it has not returned in time, or has thrown. */
  @Nullable T await() {
    int waits = 0;
    for (int looks = 0; looks < MAX_LOOKS && waits < MAX_LOOKS_AT_A_WAIT; looks++) {
      try {
        if (ended.await(LOOK_MILLIS, MILLISECONDS)) {
          return result;
        }
      } catch (InterruptedException ignored) {
        // The application may interrupt any thread.
      }
      Thread thread = runner;
      waits += thread != null && thread.getState() != Thread.State.RUNNABLE ? 1 : 0;
    }
    givenUp = true;
    result = null;
    return null;
  }

  String problem() {
    return givenUp || thrown == null ? "does not return in time" : "throws " + thrown;
  }

  boolean mayBeRepeated() {
    long rest = givenUp ? Math.min(MAX_REST_NANOS, 10 * (endNanos - startNanos)) : 0;
    return ended.getCount() == 0 && System.nanoTime() - endNanos >= rest;
  }
}
