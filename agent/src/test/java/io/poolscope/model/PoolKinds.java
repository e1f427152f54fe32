package io.poolscope.model;

import io.poolscope.kind.forkjoin.ForkJoinAdapter;
import io.poolscope.kind.jetty.JettyAdapter;
import io.poolscope.kind.pertask.PerTaskAdapter;
import io.poolscope.kind.scheduled.SchedulerAdapter;
import io.poolscope.kind.threadpool.ThreadPoolAdapter;
import io.poolscope.kind.tomcat.TomcatAdapter;
import java.util.List;

/** The kinds as their adapters give them. */
public final class PoolKinds {
  public static final PoolKind THREAD_POOL = new ThreadPoolAdapter().kind();
  public static final PoolKind SCHEDULED = new SchedulerAdapter().kind();
  public static final PoolKind FORK_JOIN = new ForkJoinAdapter().kind();
  public static final PoolKind PER_TASK = new PerTaskAdapter().kind();
  public static final PoolKind TOMCAT = new TomcatAdapter().kind();
  public static final PoolKind JETTY = new JettyAdapter().kind();

  private PoolKinds() {}

  public static List<PoolKind> all() {
    return List.of(THREAD_POOL, SCHEDULED, FORK_JOIN, PER_TASK, TOMCAT, JETTY);
  }

  public static List<PoolKind> allButThreadPool() {
    return all().subList(1, all().size());
  }
}
