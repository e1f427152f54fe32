package io.poolscope.kind.thread;

import io.poolscope.kind.Kind;
import io.poolscope.kind.LoadedClasses;
import io.poolscope.weave.Weaving;
import java.util.List;

/** Plain threads, of which only the end by an exception is hooked. */
public final class ThreadKind extends Kind {
  @Override
  public void addWeavings(List<Weaving> weavings, int number, LoadedClasses loaded) {
    weavings.add(new ThreadWeaving());
  }
}
