package io.poolscope.kind.socket;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.jvm.Peers;
import io.poolscope.kind.Kind;
import io.poolscope.kind.LoadedClasses;
import io.poolscope.weave.Weaving;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Blocking sockets, of which only the address that a thread turns to is noted. */
public final class SocketKind extends Kind {
  @Override
  public void addWeavings(List<Weaving> weavings, int number, LoadedClasses loaded) {
    weavings.add(new SocketWeaving(number));
  }

  @Override
  public KindListener listener(Capture capture) {
    return new KindListener() {
      @Override
      public void usingSocket(@Nullable Object address, int port) {
        Peers.note(address, port);
      }
    };
  }
}
