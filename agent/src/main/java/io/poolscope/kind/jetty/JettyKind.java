package io.poolscope.kind.jetty;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.kind.Kind;
import io.poolscope.kind.LoadedClasses;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.weave.Weaving;
import java.util.List;

/** Jetty's QueuedThreadPool. */
public final class JettyKind extends Kind {
  @Override
  public void addWeavings(List<Weaving> weavings, int number, LoadedClasses loaded) {
    weavings.add(new JettyWeaving(number, hasOldWorkers(loaded)));
  }

  @Override
  public PoolAdapter adapter() {
    return new JettyAdapter();
  }

  @Override
  public KindListener listener(Capture capture) {
    return new JettyListener(capture);
  }

  @Override
  public boolean hasOldWorkers(LoadedClasses loaded) {
    return !loaded.endingIn(".QueuedThreadPool$Runner").isEmpty();
  }
}
