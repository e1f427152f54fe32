package io.poolscope.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Threads that came the same way and wait for the same. */
public final class BusyThreads {
  public final Activity activity;
  public final @Nullable AwaitedThread holder;

  /** From samples, so it need not be whole. */
  public final double threads;

  public BusyThreads(Activity activity, @Nullable AwaitedThread holder, double threads) {
    this.activity = activity;
    this.holder = holder;
    this.threads = threads;
  }

  public static double count(List<BusyThreads> all) {
    return all.stream().mapToDouble(each -> each.threads).sum();
  }
}
