package io.poolscope.runtime;

import io.poolscope.diagnose.Diagnosis;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Samples;
import io.poolscope.model.SizeAdvice;
import io.poolscope.model.Snapshot;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.LivePools;
import io.poolscope.sizing.Sizing;
import io.poolscope.stacks.StackSampler;
import java.util.Collections;
import java.util.List;

/** Joins the sampler, the rules and the sizing. */
final class Doctor {
  private final LivePools pools;
  private final Diagnosis diagnosis;
  private final StackSampler sampler;
  private volatile Samples samples = Samples.NONE;

  Doctor(LivePools pools, Diagnosis diagnosis) {
    this.pools = pools;
    this.diagnosis = diagnosis;
    this.sampler = new StackSampler(pools);
  }

  /** If sampling fails, the rules still run, and nothing stale is taken for evidence. */
  void examine(Snapshot snapshot) {
    Samples latest = Samples.NONE;
    try {
      latest = sampler.sample(snapshot);
    } finally {
      samples = latest;
      diagnosis.accept(snapshot.with(latest));
    }
  }

  List<String> degraded() {
    try {
      Class.forName("java.lang.management.ThreadMXBean", false, null);
      return Collections.emptyList();
    } catch (ClassNotFoundException absent) {
      return Collections.singletonList(
          "This runtime lacks the java.management module, so there are no CPU times or lock"
              + " holders.");
    }
  }

  void warmUp() {
    sampler.warmUp();
  }

  Samples samples() {
    return samples;
  }

  void watch() {
    sampler.watch();
  }

  SizeAdvice advise(PoolSnapshot pool, double waitP95Millis) {
    watch();
    List<LivePool> live = pools.named(pool.name);
    int[] arrivals = live.isEmpty() ? new int[0] : live.get(live.size() - 1).arrivals();
    return new Sizing(pool, samples).advise(arrivals, waitP95Millis);
  }
}
