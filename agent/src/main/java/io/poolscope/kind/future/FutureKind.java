package io.poolscope.kind.future;

import io.poolscope.kind.Kind;
import io.poolscope.kind.LoadedClasses;
import io.poolscope.weave.Weaving;
import java.util.List;

/** The JDK's futures, in whichever pool they run. */
public final class FutureKind extends Kind {
  @Override
  public void addWeavings(List<Weaving> weavings, int number, LoadedClasses loaded) {
    weavings.add(new FutureTaskWeaving());
    weavings.add(new CompletableFutureWeaving());
  }
}
