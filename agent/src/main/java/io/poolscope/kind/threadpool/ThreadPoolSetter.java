package io.poolscope.kind.threadpool;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.pool.PoolSetter;
import io.poolscope.pool.RejectionPolicies;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** ThreadPoolExecutor. A copy of that class needs only its own four calls. */
public class ThreadPoolSetter implements PoolSetter {
  @Override
  public @Nullable String refusal(Object pool, Setting setting, Settings to) {
    if (setting != Setting.REJECTION) {
      return null;
    }
    Class<?> handler = PrivateFields.require(pool, "handler", Object.class).getClass();
    if (!handler.getName().startsWith(ThreadPoolExecutor.class.getName() + "$")) {
      return "Its rejection handler, "
          + handler.getName()
          + ", is the application's own and is left alone.";
    }
    if ("discard-oldest".equals(to.rejection) && to.queueCapacity == null) {
      return "Its queue does not tell its capacity, and discard-oldest needs one above 0.";
    }
    if ("discard-oldest".equals(to.rejection) && Integer.valueOf(0).equals(to.queueCapacity)) {
      return "Its queue holds nothing to discard, so discard-oldest would retry until the"
          + " submitter's stack overflows.";
    }
    return null;
  }

  @Override
  public void apply(Object pool, Settings from, Settings to) throws ReflectiveOperationException {
    Set<Setting> changed = Setting.differing(from, to);
    // Core may never pass max, and core threads cannot time out while the keep-alive is 0.
    boolean maxFirst = requireNonNull(to.max) >= requireNonNull(from.core);
    boolean timeOut = Boolean.TRUE.equals(to.allowCoreTimeout);
    if (changed.contains(Setting.CORE_TIMEOUT) && !timeOut) {
      allowCoreTimeout(pool, false);
    }
    if (changed.contains(Setting.KEEP_ALIVE)) {
      setKeepAlive(pool, requireNonNull(to.keepAliveMillis));
    }
    if (changed.contains(Setting.CORE_TIMEOUT) && timeOut) {
      allowCoreTimeout(pool, true);
    }
    if (changed.contains(Setting.MAX) && maxFirst) {
      setMax(pool, to.max);
    }
    if (changed.contains(Setting.CORE)) {
      setCore(pool, requireNonNull(to.core));
    }
    if (changed.contains(Setting.MAX) && !maxFirst) {
      setMax(pool, to.max);
    }
    if (changed.contains(Setting.REJECTION)) {
      ((ThreadPoolExecutor) pool)
          .setRejectedExecutionHandler(RejectionPolicies.handler(requireNonNull(to.rejection)));
    }
  }

  public void setCore(Object pool, int core) throws ReflectiveOperationException {
    ((ThreadPoolExecutor) pool).setCorePoolSize(core);
  }

  public void setMax(Object pool, int max) throws ReflectiveOperationException {
    ((ThreadPoolExecutor) pool).setMaximumPoolSize(max);
  }

  public void setKeepAlive(Object pool, long millis) throws ReflectiveOperationException {
    ((ThreadPoolExecutor) pool).setKeepAliveTime(millis, MILLISECONDS);
  }

  public void allowCoreTimeout(Object pool, boolean allow) throws ReflectiveOperationException {
    ((ThreadPoolExecutor) pool).allowCoreThreadTimeOut(allow);
  }

  @Override
  public List<String> warnings(Object pool, Settings from, Settings to) {
    Set<Setting> changed = Setting.differing(from, to);
    int core = requireNonNull(to.core);
    int max = requireNonNull(to.max);
    // Of a queue that does not tell its capacity, nothing is said.
    int capacity = to.queueCapacity == null ? 0 : to.queueCapacity;
    boolean plainQueue =
        PrivateFields.require(pool, "workQueue", Collection.class).getClass().getClassLoader()
            == null;
    boolean neverFull = plainQueue && capacity == Settings.UNBOUNDED;
    boolean canPassCore = !neverFull && max > core;
    List<String> warnings = new ArrayList<>();
    if (neverFull
        && max > Math.max(1, core)
        && (changed.contains(Setting.MAX) || changed.contains(Setting.QUEUE_CAPACITY))) {
      warnings.add(
          "Max "
              + max
              + " has no effect: the queue is unbounded, so the pool never grows past core "
              + core
              + ". Raise core, or bound the queue.");
    }
    if (canPassCore && plainQueue && capacity > 0 && max > requireNonNull(from.max)) {
      warnings.add(
          "Threads beyond core " + core + " start only when all " + capacity + " slots are full.");
    }
    if (core < requireNonNull(from.core) && max > core) {
      warnings.add(
          "A lower core does not shrink a busy pool: threads leave only after idling for the"
              + " keep-alive. Lower max too.");
    }
    if (changed.contains(Setting.KEEP_ALIVE)
        && !canPassCore
        && core > 0
        && !Boolean.TRUE.equals(to.allowCoreTimeout)) {
      warnings.add(
          "The keep-alive has no effect: the pool has only core threads, and they do not time"
              + " out.");
    }
    if (changed.contains(Setting.REJECTION)) {
      warnings.addAll(aboutPolicy(requireNonNull(to.rejection), neverFull, max));
    }
    return warnings;
  }

  private static List<String> aboutPolicy(String policy, boolean neverFull, int max) {
    List<String> warnings = new ArrayList<>();
    if (neverFull) {
      warnings.add("The rejection policy has no effect until shutdown: the queue is unbounded.");
    } else if (policy.startsWith("discard")) {
      warnings.add(
          "Discarded tasks vanish without an exception, and whoever waits for their futures waits"
              + " for ever.");
    } else if (policy.equals("caller-runs") && max == 1) {
      warnings.add("A task that its caller runs overtakes the queue of this single-thread pool.");
    }
    return warnings;
  }
}
