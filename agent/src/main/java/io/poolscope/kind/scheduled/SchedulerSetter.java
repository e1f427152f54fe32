package io.poolscope.kind.scheduled;

import io.poolscope.kind.threadpool.ThreadPoolSetter;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** ScheduledThreadPoolExecutor. */
public final class SchedulerSetter extends ThreadPoolSetter {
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

  @Override
  public List<String> warnings(Object pool, Settings from, Settings to) {
    List<String> warnings = new ArrayList<>();
    Set<Setting> changed = Setting.differing(from, to);
    if (changed.contains(Setting.MAX) && !Objects.equals(to.max, to.core)) {
      warnings.add("Max has no effect: a scheduler never grows past core.");
    }
    if (changed.contains(Setting.REJECTION)) {
      warnings.add("The rejection policy has no effect: a scheduler rejects only after shutdown.");
    }
    return warnings;
  }
}
