package io.poolscope.tune;

import io.poolscope.model.TuningStep;
import io.poolscope.sizing.Demand;
import org.jspecify.annotations.Nullable;

/**
 * What the method needs of a pool. Any call ends the tuning by throwing, if that has been stopped.
 */
interface TunedPool {
  /** Waits for it. The first after a change holds the moment of that change. */
  Second next();

  Demand demand();

  /** Why no step may be tried now, or null. */
  @Nullable String obstacle();

  /** The tasks that can wait before one is rejected. */
  int queueCapacity();

  /** Whether threads above a new size end with their task, even while others wait. */
  boolean shrinksAtOnce();

  /**
   * Takes the step for a while. Returns whether the pool can now reach fewer threads than before.
   */
  boolean resize(TuningStep step);

  /** Takes back all steps since the last that was kept. */
  void restore(TuningStep step);

  /** Makes the present size last. */
  void keep(TuningStep step);

  /** A step that changes nothing. */
  void note(TuningStep step);
}
