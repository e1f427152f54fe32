package io.poolscope.kind.pertask;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.kind.Kind;
import io.poolscope.kind.LoadedClasses;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.weave.Weaving;
import java.util.List;

/** The thread-per-task executor of JDK 21 and later. */
public final class PerTaskKind extends Kind {
  @Override
  public void addWeavings(List<Weaving> weavings, int number, LoadedClasses loaded) {
    weavings.add(new PerTaskWeaving(number));
  }

  @Override
  public PoolAdapter adapter() {
    return new PerTaskAdapter();
  }

  @Override
  public KindListener listener(Capture capture) {
    return new PerTaskListener(capture);
  }

  @Override
  public boolean hasOldWorkers(LoadedClasses loaded) {
    return !loaded.endingIn(PerTaskAdapter.EXECUTOR).isEmpty();
  }
}
