package io.poolscope.it.harness;

import java.time.Duration;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;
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

  /** Returns false if the patience runs out. An assertion that fails here ends the wait at once. */
  public static boolean comesTrue(Duration patience, Callable<Boolean> condition) {
    try {
      Awaitility.await()
          .pollInSameThread()
          .dontCatchUncaughtExceptions()
          .pollDelay(Duration.ZERO)
          .pollInterval(Duration.ofMillis(500))
          .atMost(patience)
          .until(condition);
      return true;
    } catch (ConditionTimeoutException never) {
      return false;
    }
  }
}
