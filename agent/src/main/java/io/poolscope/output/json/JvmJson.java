package io.poolscope.output.json;

import io.poolscope.model.JvmState;
import io.poolscope.model.Samples;
import org.jspecify.annotations.Nullable;

/** The JVM as a whole. */
public final class JvmJson extends Document {
  public @Nullable Double gcShare;
  public @Nullable Double stallShare;
  public @Nullable Double throttledShare;
  public @Nullable Double cpuCores;
  public @Nullable Integer threads;
  public @Nullable Long threadsAgeMillis;

  JvmJson() {}

  JvmJson(Samples samples) {
    JvmState jvm = samples.jvm;
    gcShare = rounded(jvm.gcShare);
    stallShare = rounded(jvm.stallShare);
    throttledShare = rounded(jvm.throttledShare);
    cpuCores = jvm.cpu == null ? null : rounded(jvm.cpu.usedCores);
    threads = samples.census.threads;
    threadsAgeMillis = threads == null ? null : Long.valueOf(samples.census.ageMillis);
  }
}
