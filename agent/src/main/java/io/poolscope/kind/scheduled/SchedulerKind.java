package io.poolscope.kind.scheduled;

import io.poolscope.kind.Kind;
import io.poolscope.kind.LoadedClasses;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.weave.Weaving;
import java.util.List;

/** ScheduledThreadPoolExecutor. */
public final class SchedulerKind extends Kind {
  @Override
  public void addWeavings(List<Weaving> weavings, int number, LoadedClasses loaded) {
    weavings.add(new SchedulerWeaving());
  }

  @Override
  public PoolAdapter adapter() {
    return new SchedulerAdapter();
  }
}
