package io.poolscope.kind.carriers;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.kind.Kind;
import io.poolscope.kind.LoadedClasses;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.weave.Weaving;
import java.util.List;

/** The JDK's scheduler of virtual threads. */
public final class CarriersKind extends Kind {
  @Override
  public void addWeavings(List<Weaving> weavings, int number, LoadedClasses loaded) {
    weavings.add(new CarriersWeaving(number));
  }

  @Override
  public PoolAdapter adapter() {
    return new CarriersAdapter();
  }

  @Override
  public KindListener listener(Capture capture) {
    return new CarriersListener(capture);
  }
}
