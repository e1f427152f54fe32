package io.poolscope.kind.test;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.kind.Kind;
import io.poolscope.kind.LoadedClasses;
import io.poolscope.weave.Weaving;
import java.util.List;

/** The tests of JUnit and TestNG, by which findings say where they came from. */
public final class TestKind extends Kind {
  @Override
  public void addWeavings(List<Weaving> weavings, int number, LoadedClasses loaded) {
    weavings.add(new TestWeaving(number));
  }

  @Override
  public KindListener listener(Capture capture) {
    return new TestListener(capture);
  }
}
