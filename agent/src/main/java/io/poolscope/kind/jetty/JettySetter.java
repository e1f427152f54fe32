package io.poolscope.kind.jetty;

import static java.util.Objects.requireNonNull;

import io.poolscope.jvm.ForeignMethods;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.pool.PoolSetter;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Jetty's QueuedThreadPool. Core is its minThreads, and the keep-alive its idleTimeout. */
public final class JettySetter implements PoolSetter {
  @Override
  public @Nullable String refusal(Object pool, Setting setting, Settings to) {
    int leased = JettyLoops.leasedThreads(pool, true);
    if (setting == Setting.MAX && requireNonNull(to.max) <= leased) {
      return "Jetty's acceptors, selectors and reserved threads take "
          + leased
          + " threads, so max must be higher than that.";
    }
    if (setting == Setting.KEEP_ALIVE && requireNonNull(to.keepAliveMillis) > Integer.MAX_VALUE) {
      return "Jetty's idle timeout cannot be longer than 24 days.";
    }
    return setting == Setting.QUEUE_CAPACITY
        ? "Jetty fixes the capacity of its queue when it makes the pool."
        : null;
  }

  @Override
  public void apply(Object pool, Settings from, Settings to) throws ReflectiveOperationException {
    if (!Objects.equals(from.keepAliveMillis, to.keepAliveMillis)) {
      // Its setter writes this field and then throws, if the pool has reserved threads and runs.
      requireNonNull(PrivateFields.find(pool.getClass(), "_idleTimeout"))
          .setInt(pool, requireNonNull(to.keepAliveMillis).intValue());
    }
    if (!Objects.equals(from.max, to.max)) {
      ForeignMethods.setInt(pool, "setMaxThreads", requireNonNull(to.max));
    }
    // Even if it stays as it is: only this setter starts threads for the jobs that already wait.
    ForeignMethods.setInt(pool, "setMinThreads", requireNonNull(to.core));
  }

  @Override
  public List<String> warnings(Object pool, Settings from, Settings to) {
    return requireNonNull(to.max) < requireNonNull(from.max)
        ? Collections.singletonList(
            "Jetty ends spare threads one at a time, each after the keep-alive, so a pool that is"
                + " larger than its new max shrinks slowly.")
        : Collections.emptyList();
  }
}
