package io.poolscope.runtime;

import io.poolscope.diagnose.Diagnosis;
import io.poolscope.meter.JvmMeter;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Samples;
import io.poolscope.model.SizeAdvice;
import io.poolscope.model.Snapshot;
import io.poolscope.model.TriedLimit;
import io.poolscope.sizing.Sizing;
import io.poolscope.stacks.StackSampler;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Joins the samplers, the rules and the sizing. The collector's thread samples and examines. */
final class Doctor {
  private final Measurement measurement;
  private final Diagnosis diagnosis;
  private final StackSampler sampler;
  private volatile Samples samples = Samples.NONE;
  private volatile Map<String, TriedLimit> tried = Collections.emptyMap();
  private @Nullable JvmMeter meter;
  private @Nullable Snapshot lastTick;

  Doctor(Measurement measurement, Diagnosis diagnosis) {
    this.measurement = measurement;
    this.diagnosis = diagnosis;
    this.sampler =
        new StackSampler(
            measurement.pools(),
            measurement::isWorker,
            ClassFiles::monitorLine,
            measurement.application::packages);
  }

  void sampleBetweenTicks() {
    if (lastTick != null) {
      sampler.sampleBetweenTicks(lastTick, measurement::observedMillis, measurement::snapshot);
    }
  }

  /** If sampling fails, the rules still run, and nothing stale is taken for evidence. */
  void examine(Snapshot snapshot) {
    lastTick = snapshot;
    Samples latest = Samples.NONE;
    try {
      meter = meter == null ? new JvmMeter() : meter;
      latest =
          sampler
              .sample(snapshot, meter.read(snapshot.observedMillis, measurement.overdueMillis()))
              .with(tried);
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
    new JvmMeter().read(0, 0);
  }

  Samples samples() {
    return samples;
  }

  void remember(Map<String, TriedLimit> limits) {
    tried = limits;
  }

  void watch() {
    sampler.watch();
  }

  SizeAdvice advise(PoolSnapshot pool, double waitP95Millis) {
    watch();
    return new Sizing(pool, samples.with(tried))
        .advise(measurement.arrivals(pool.name), waitP95Millis);
  }
}
