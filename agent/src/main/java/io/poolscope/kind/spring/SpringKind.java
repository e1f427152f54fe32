package io.poolscope.kind.spring;

import io.poolscope.kind.Kind;
import io.poolscope.kind.LoadedClasses;
import io.poolscope.pool.OwnerKind;
import io.poolscope.weave.Weaving;
import java.util.List;

/** Spring's beans that own a pool, and its wrappers around tasks. */
public final class SpringKind extends Kind {
  @Override
  public void addWeavings(List<Weaving> weavings, int number, LoadedClasses loaded) {
    weavings.add(new SpringWeaving());
  }

  @Override
  public OwnerKind ownerKind() {
    return new SpringOwner();
  }
}
