package io.poolscope.capture;

import io.poolscope.bootstrap.KindHooks;

/**
 * Hears the events that one kind of pool looks at itself, and passes them on to the {@link
 * Capture}.
 */
public class KindListener extends KindHooks {
  /** For each pool of any kind that is older than the agent. */
  public void adopted(Object pool, PoolCapture capture) {}

  /** On the collector's side, before it reads the counts. */
  public void sweep(boolean isTick) {}
}
