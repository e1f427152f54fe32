package io.poolscope.kind.scheduled;

import io.poolscope.kind.threadpool.ThreadPoolAdapter;
import io.poolscope.model.Framework;
import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.pool.PoolSetter;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** ScheduledThreadPoolExecutor. */
public final class SchedulerAdapter extends ThreadPoolAdapter {
  private static final PoolKind KIND =
      new PoolKind("scheduled", Trait.ADMITS_IN_STAGES, Trait.DELAYS_TASKS)
          .sizedBy("spring.task.scheduling.pool.size", "taskScheduler", Framework.SPRING_BOOT);

  @Override
  public boolean supports(Class<?> poolClass) {
    return ScheduledThreadPoolExecutor.class.isAssignableFrom(poolClass);
  }

  @Override
  public PoolKind kind() {
    return KIND;
  }

  @Override
  public PoolSetter setter() {
    return new SchedulerSetter();
  }
}
