package io.poolscope.pool.set;

import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import org.jspecify.annotations.Nullable;

/** ScheduledThreadPoolExecutor. */
final class SchedulerSetter extends ThreadPoolSetter {
  @Override
  public @Nullable String refusal(Object pool, Setting setting, Settings to) {
    boolean spins =
        Integer.valueOf(0).equals(to.core) && Long.valueOf(0).equals(to.keepAliveMillis);
    if (spins && (setting == Setting.CORE || setting == Setting.KEEP_ALIVE)) {
      return "With core 0 and a keep-alive of 0, a scheduler's last thread spins. Give it a"
          + " keep-alive.";
    }
    return super.refusal(pool, setting, to);
  }
}
