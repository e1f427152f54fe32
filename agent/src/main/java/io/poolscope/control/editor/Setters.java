package io.poolscope.control.editor;

import io.poolscope.kind.forkjoin.ForkJoinSetter;
import io.poolscope.kind.jetty.JettySetter;
import io.poolscope.kind.scheduled.SchedulerSetter;
import io.poolscope.kind.threadpool.ThreadPoolSetter;
import io.poolscope.kind.tomcat.TomcatSetter;
import io.poolscope.model.PoolKind;
import io.poolscope.pool.PoolSetter;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The setter of each kind of pool. A kind without one has nothing to change. */
final class Setters {
  private static final Map<PoolKind, PoolSetter> OF_KIND = new EnumMap<>(PoolKind.class);

  static {
    OF_KIND.put(PoolKind.THREAD_POOL, new ThreadPoolSetter());
    OF_KIND.put(PoolKind.SCHEDULED, new SchedulerSetter());
    OF_KIND.put(PoolKind.TOMCAT, new TomcatSetter());
    OF_KIND.put(PoolKind.JETTY, new JettySetter());
    OF_KIND.put(PoolKind.FORK_JOIN, new ForkJoinSetter());
  }

  private Setters() {}

  static @Nullable PoolSetter of(PoolKind kind) {
    return OF_KIND.get(kind);
  }
}
