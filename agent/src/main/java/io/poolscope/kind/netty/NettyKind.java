package io.poolscope.kind.netty;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.kind.Kind;
import io.poolscope.kind.LoadedClasses;
import io.poolscope.pool.EventLoopStack;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.weave.Weaving;
import java.util.List;

/** Netty's groups of event loops, shaded copies included. */
public final class NettyKind extends Kind {
  @Override
  public void addWeavings(List<Weaving> weavings, int number, LoadedClasses loaded) {
    weavings.add(new NettyWeaving(number));
  }

  @Override
  public PoolAdapter adapter() {
    return new NettyAdapter();
  }

  @Override
  public KindListener listener(Capture capture) {
    return new NettyListener(capture);
  }

  @Override
  public boolean hasOldWorkers(LoadedClasses loaded) {
    return !loaded.endingIn(EventLoopStack.EXECUTOR).isEmpty();
  }
}
