package io.poolscope.it.harness;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Waits for a condition. */
public final class Eventually {
  private Eventually() {}

  /** Repeats assertions until they hold. */
  public static void holds(ThrowingRunnable assertions) {
    holds(Child.PATIENCE, assertions);
  }

  public static void holds(Duration patience, ThrowingRunnable assertions) {
    Awaitility.await()
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(250))
        .atMost(patience)
        .untilAsserted(assertions);
  }
}
