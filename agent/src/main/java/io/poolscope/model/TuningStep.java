package io.poolscope.model;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What was measured at one size, and what the tuning made of it. */
public final class TuningStep {
  public enum Decision {
    GROW,
    SHRINK,
    STEP_BACK,
    WAIT,
    KEEP;

    /** The public spelling. */
    public String id() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public final long timeMillis = System.currentTimeMillis();
  public final int threads;

  /** Tasks that finished in a second. */
  public final @Nullable Double throughput;

  public final @Nullable Double waitP95Millis;
  public final @Nullable Double runMillis;
  public final Decision decision;
  public final int nextThreads;
  public final String reason;

  public TuningStep(
      int threads,
      @Nullable Double throughput,
      @Nullable Double waitP95Millis,
      @Nullable Double runMillis,
      Decision decision,
      int nextThreads,
      String reason) {
    this.threads = threads;
    this.throughput = throughput;
    this.waitP95Millis = waitP95Millis;
    this.runMillis = runMillis;
    this.decision = decision;
    this.nextThreads = nextThreads;
    this.reason = reason;
  }
}
