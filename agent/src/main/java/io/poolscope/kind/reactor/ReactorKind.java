package io.poolscope.kind.reactor;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.kind.Kind;
import io.poolscope.kind.LoadedClasses;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.weave.Weaving;
import java.util.List;

/** Reactor's schedulers, each of which is made of single-thread executors of the JDK. */
public final class ReactorKind extends Kind {
  private final DisposedSchedulers disposed = new DisposedSchedulers();

  @Override
  public void addWeavings(List<Weaving> weavings, int number, LoadedClasses loaded) {
    weavings.add(new ReactorWeaving(number));
  }

  @Override
  public PoolAdapter adapter() {
    return new ReactorAdapter(disposed);
  }

  @Override
  public KindListener listener(Capture capture) {
    return new ReactorListener(capture, disposed);
  }
}
