package io.poolscope.runtime;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.kind.Kind;
import io.poolscope.kind.LoadedClasses;
import io.poolscope.kind.carriers.CarriersKind;
import io.poolscope.kind.forkjoin.ForkJoinKind;
import io.poolscope.kind.future.FutureKind;
import io.poolscope.kind.guava.GuavaKind;
import io.poolscope.kind.jboss.JBossKind;
import io.poolscope.kind.jetty.JettyKind;
import io.poolscope.kind.netty.NettyKind;
import io.poolscope.kind.pertask.PerTaskKind;
import io.poolscope.kind.reactor.ReactorKind;
import io.poolscope.kind.scheduled.SchedulerKind;
import io.poolscope.kind.socket.SocketKind;
import io.poolscope.kind.spring.SpringKind;
import io.poolscope.kind.test.TestKind;
import io.poolscope.kind.thread.ThreadKind;
import io.poolscope.kind.threadlocal.ThreadLocalKind;
import io.poolscope.kind.threadpool.ThreadPoolKind;
import io.poolscope.kind.tomcat.TomcatKind;
import io.poolscope.pool.OwnerKind;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.pool.PoolCatalog;
import io.poolscope.weave.Weaving;
import java.util.ArrayList;
import java.util.List;

/** Every kind of pool and framework that the agent knows. */
final class Kinds {
  private final List<Kind> all = new ArrayList<>();

  /** Of two kinds that fit a pool the first counts, so a subclass stands above its parent. */
  Kinds(boolean threadLocals) {
    all.add(new TomcatKind());
    all.add(new ReactorKind());
    all.add(new SchedulerKind());
    all.add(new ThreadPoolKind());
    all.add(new JettyKind());
    all.add(new JBossKind());
    all.add(new NettyKind());
    all.add(new CarriersKind());
    all.add(new ForkJoinKind());
    all.add(new FutureKind());
    all.add(new PerTaskKind());
    all.add(new ThreadKind());
    all.add(new SocketKind());
    all.add(new SpringKind());
    all.add(new GuavaKind());
    all.add(new TestKind());
    if (threadLocals) {
      all.add(new ThreadLocalKind());
    }
  }

  List<Weaving> weavings(LoadedClasses loaded) {
    List<Weaving> weavings = new ArrayList<>();
    for (int number = 0; number < all.size(); number++) {
      all.get(number).addWeavings(weavings, number, loaded);
    }
    return weavings;
  }

  PoolCatalog catalog() {
    List<PoolAdapter> adapters = new ArrayList<>();
    List<OwnerKind> owners = new ArrayList<>();
    for (Kind kind : all) {
      PoolAdapter adapter = kind.adapter();
      if (adapter != null) {
        adapters.add(adapter);
      }
      OwnerKind owner = kind.ownerKind();
      if (owner != null) {
        owners.add(owner);
      }
    }
    return new PoolCatalog(adapters, owners);
  }

  KindListener[] listeners(Capture capture) {
    KindListener[] listeners = new KindListener[all.size()];
    for (int number = 0; number < all.size(); number++) {
      listeners[number] = all.get(number).listener(capture);
    }
    return listeners;
  }

  boolean haveOldWorkers(LoadedClasses loaded) {
    for (Kind kind : all) {
      if (kind.hasOldWorkers(loaded)) {
        return true;
      }
    }
    return false;
  }
}
