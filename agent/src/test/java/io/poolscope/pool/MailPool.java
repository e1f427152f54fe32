package io.poolscope.pool;

import static java.util.Objects.requireNonNull;

import io.poolscope.model.Settings;
import java.util.List;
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
        requireNonNull(PoolAdapters.of(executor)),
        List.of(),
        () -> new int[0],
        first);
  }
}
