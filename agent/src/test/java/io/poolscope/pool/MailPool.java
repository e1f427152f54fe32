package io.poolscope.pool;

import io.poolscope.kind.scheduled.SchedulerAdapter;
import io.poolscope.kind.threadpool.ThreadPoolAdapter;
import io.poolscope.model.Settings;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** A real executor as the code that changes pools sees it. */
public final class MailPool {
  private MailPool() {}

  public static LivePool of(ThreadPoolExecutor executor, @Nullable Settings first) {
    return new LivePool(
        "mail",
        true,
        1,
        executor,
        executor instanceof ScheduledThreadPoolExecutor
            ? new SchedulerAdapter()
            : new ThreadPoolAdapter(),
        null,
        List.of(),
        () -> new int[0],
        first);
  }
}
