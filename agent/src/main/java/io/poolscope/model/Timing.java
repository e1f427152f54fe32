package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A distribution over the last 60 s. With nothing in it, its figures are null. */
public final class Timing {
  /** How many tasks were really timed. */
  public final long samples;

  public final @Nullable Double meanMillis;
  public final @Nullable Double p50Millis;
  public final @Nullable Double p95Millis;
  public final @Nullable Double p99Millis;
  public final @Nullable Double maxMillis;

  /** The bars that are not empty, ascending, four to each doubling. */
  public final List<Bucket> buckets;

  public Timing(
      long samples,
      @Nullable Double meanMillis,
      @Nullable Double p50Millis,
      @Nullable Double p95Millis,
      @Nullable Double p99Millis,
      @Nullable Double maxMillis,
      List<Bucket> buckets) {
    this.samples = samples;
    this.meanMillis = meanMillis;
    this.p50Millis = p50Millis;
    this.p95Millis = p95Millis;
    this.p99Millis = p99Millis;
    this.maxMillis = maxMillis;
    this.buckets = Collections.unmodifiableList(buckets);
  }

  public static final Timing EMPTY =
      new Timing(0, null, null, null, null, null, Collections.emptyList());
}
