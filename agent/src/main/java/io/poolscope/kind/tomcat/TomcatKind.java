package io.poolscope.kind.tomcat;

import io.poolscope.kind.Kind;
import io.poolscope.kind.LoadedClasses;
import io.poolscope.pool.OwnerKind;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.weave.Weaving;
import java.util.List;

/** Tomcat's pools, and the connectors and executors that own them. */
public final class TomcatKind extends Kind {
  @Override
  public void addWeavings(List<Weaving> weavings, int number, LoadedClasses loaded) {
    weavings.add(new TomcatWeaving());
  }

  @Override
  public PoolAdapter adapter() {
    return new TomcatAdapter();
  }

  @Override
  public OwnerKind ownerKind() {
    return new TomcatOwner();
  }
}
