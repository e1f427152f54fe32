package io.poolscope.kind.threadlocal;

import io.poolscope.kind.Kind;
import io.poolscope.kind.LoadedClasses;
import io.poolscope.weave.Weaving;
import java.util.List;

/** The ThreadLocals that tasks use. */
public final class ThreadLocalKind extends Kind {
  @Override
  public void addWeavings(List<Weaving> weavings, int number, LoadedClasses loaded) {
    weavings.add(new ThreadLocalWeaving());
  }
}
