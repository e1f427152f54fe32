package io.poolscope.kind.guava;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.kind.Kind;
import io.poolscope.kind.LoadedClasses;
import io.poolscope.weave.Weaving;
import java.util.List;

/** The futures of Guava's listening executors. */
public final class GuavaKind extends Kind {
  @Override
  public void addWeavings(List<Weaving> weavings, int number, LoadedClasses loaded) {
    weavings.add(new GuavaWeaving(number));
  }

  @Override
  public KindListener listener(Capture capture) {
    return new GuavaListener(capture);
  }
}
