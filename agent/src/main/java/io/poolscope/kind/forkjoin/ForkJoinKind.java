package io.poolscope.kind.forkjoin;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.kind.Kind;
import io.poolscope.kind.LoadedClasses;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.weave.Weaving;
import java.util.List;

/** ForkJoinPool, the common pool included. */
public final class ForkJoinKind extends Kind {
  @Override
  public void addWeavings(List<Weaving> weavings, int number, LoadedClasses loaded) {
    weavings.add(new ForkJoinWeaving(number, hasOldWorkers(loaded)));
  }

  @Override
  public PoolAdapter adapter() {
    return new ForkJoinAdapter();
  }

  @Override
  public KindListener listener(Capture capture) {
    return new ForkJoinListener(capture);
  }

  @Override
  public boolean hasOldWorkers(LoadedClasses loaded) {
    return !loaded.endingIn("java.util.concurrent.ForkJoinPool$WorkQueue").isEmpty();
  }
}
