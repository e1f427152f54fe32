package io.poolscope.kind.jboss;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.kind.Kind;
import io.poolscope.kind.LoadedClasses;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.weave.Weaving;
import java.util.List;

/** JBoss Threads' EnhancedQueueExecutor, as in Undertow, WildFly and Quarkus. */
public final class JBossKind extends Kind {
  @Override
  public void addWeavings(List<Weaving> weavings, int number, LoadedClasses loaded) {
    weavings.add(new JBossWeaving(number, hasOldWorkers(loaded)));
  }

  @Override
  public PoolAdapter adapter() {
    return new JBossAdapter();
  }

  @Override
  public KindListener listener(Capture capture) {
    return new JBossListener(capture);
  }

  @Override
  public boolean hasOldWorkers(LoadedClasses loaded) {
    return !loaded.endingIn(JBossAdapter.WORKER).isEmpty();
  }
}
