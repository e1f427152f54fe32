package io.poolscope.kind.carriers;

import io.poolscope.capture.Capture;
import io.poolscope.capture.KindListener;
import io.poolscope.jvm.JavaVersion;
import io.poolscope.jvm.VirtualThreadWakes;
import io.poolscope.jvm.VirtualThreads;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/** Nothing may wait in the scheduler, so the collector makes its capture, and no hook does. */
final class CarriersListener extends KindListener {
  private final Capture capture;
  private boolean found = JavaVersion.FEATURE < 19;

  CarriersListener(Capture capture) {
    this.capture = capture;
    // So that no class is left for a carrier to load.
    VirtualThreadWakes.woke(Thread.currentThread());
  }

  @Override
  public @Nullable Object started(@Nullable Object virtualThread, @Nullable Object pool) {
    if (virtualThread != null) {
      VirtualThreadWakes.woke((Thread) virtualThread);
    }
    return null;
  }

  @Override
  public void sweep(boolean isTick) {
    Object scheduler = found ? null : VirtualThreads.scheduler();
    if (scheduler instanceof ForkJoinPool && ((ForkJoinPool) scheduler).getPoolSize() > 0) {
      found = capture.pools.captureOf(scheduler) != null;
    }
  }
}
