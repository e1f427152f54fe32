package io.poolscope.kind;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.pool.OwnerKind;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.weave.Weaving;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the agent knows of one kind of pool or framework. The host's main waits while these are
 * made, so they use no lambda and load no class that they weave.
 */
public abstract class Kind {
  /**
   * Adds what is to be woven.
   *
   * @param number what woven code gives {@code KindHooks} to reach this kind's listener
   */
  public abstract void addWeavings(List<Weaving> weavings, int number, LoadedClasses loaded);

  /** Null if it has no pools of its own. */
  public @Nullable PoolAdapter adapter() {
    return null;
  }

  /** Null unless it keeps copies of pools' settings. */
  public @Nullable OwnerKind ownerKind() {
    return null;
  }

  /** For the events that the common listeners cannot take as they come. */
  public KindListener listener(Capture capture) {
    return new KindListener();
  }

  /** Whether pools of it may have had workers before the agent came. */
  public boolean hasOldWorkers(LoadedClasses loaded) {
    return false;
  }
}
