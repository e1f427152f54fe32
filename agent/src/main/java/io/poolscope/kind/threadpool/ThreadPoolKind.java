package io.poolscope.kind.threadpool;

import io.poolscope.kind.Kind;
import io.poolscope.kind.LoadedClasses;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.weave.Weaving;
import java.util.ArrayList;
import java.util.List;

/** ThreadPoolExecutor and its subclasses. Its copies have their old workers woven here too. */
public final class ThreadPoolKind extends Kind {
  private static final String WORKER = ".ThreadPoolExecutor$Worker";

  @Override
  public void addWeavings(List<Weaving> weavings, int number, LoadedClasses loaded) {
    weavings.add(new ThreadPoolWeaving());
    weavings.add(new RejectionPolicyWeaving());
    List<String> withWorkers = new ArrayList<>();
    for (Class<?> worker : loaded.endingIn(WORKER)) {
      withWorkers.addAll(loaded.familyOf(worker.getDeclaringClass()));
    }
    weavings.add(new OldWorkerWeaving(withWorkers));
  }

  @Override
  public PoolAdapter adapter() {
    return new ThreadPoolAdapter();
  }

  @Override
  public boolean hasOldWorkers(LoadedClasses loaded) {
    return !loaded.endingIn(WORKER).isEmpty();
  }
}
