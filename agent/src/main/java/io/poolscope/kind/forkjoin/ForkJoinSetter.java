package io.poolscope.kind.forkjoin;

import static java.util.Objects.requireNonNull;

import io.poolscope.jvm.ForeignMethods;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.pool.PoolSetter;
import java.util.Arrays;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/** ForkJoinPool. Core is its parallelism, and nothing else can be set. */
public final class ForkJoinSetter implements PoolSetter {
  private static final int MAX_PARALLELISM = 0x7fff;
  static final String COMMON_SIZE = "java.util.concurrent.ForkJoinPool.common.parallelism";

  @Override
  public @Nullable String refusal(Object pool, Setting setting, Settings to) {
    if (setting != Setting.CORE) {
      return "Of a fork-join pool only core, its parallelism, can be changed.";
    }
    if (Arrays.stream(pool.getClass().getMethods())
        .noneMatch(method -> method.getName().equals("setParallelism"))) {
      return "The parallelism of a fork-join pool can be changed only from JDK 19.";
    }
    if (pool == ForkJoinPool.commonPool() && System.getProperty(COMMON_SIZE) != null) {
      return "The JDK keeps the common pool at the size that " + COMMON_SIZE + " gives it.";
    }
    int core = requireNonNull(to.core);
    return core < 1 || core > MAX_PARALLELISM
        ? "The parallelism of a fork-join pool is from 1 to " + MAX_PARALLELISM + "."
        : null;
  }

  @Override
  public void apply(Object pool, Settings from, Settings to) throws ReflectiveOperationException {
    ForeignMethods.setInt(pool, "setParallelism", requireNonNull(to.core));
  }
}
