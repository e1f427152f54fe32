package io.poolscope.output.json;

import static java.util.Collections.emptyList;

import io.poolscope.model.Bucket;
import io.poolscope.model.Timing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The waits or run times of the last minute. */
public class TimingJson extends Document {
  public @Nullable Long samples;
  public @Nullable Double meanMillis;
  public @Nullable Double p50Millis;
  public @Nullable Double p95Millis;
  public @Nullable Double p99Millis;
  public @Nullable Double maxMillis;

  TimingJson() {}

  TimingJson(Timing timing) {
    samples = timing.samples;
    meanMillis = rounded(timing.meanMillis);
    p50Millis = rounded(timing.p50Millis);
    p95Millis = rounded(timing.p95Millis);
    p99Millis = rounded(timing.p99Millis);
    maxMillis = rounded(timing.maxMillis);
  }

  public static final class WithBuckets extends TimingJson {
    public List<Bar> buckets = emptyList();

    WithBuckets() {}

    WithBuckets(Timing timing) {
      super(timing);
      buckets = each(timing.buckets, Bar::new);
    }
  }

  public static final class Bar extends Document {
    public @Nullable Double upToMillis;
    public @Nullable Long count;

    Bar() {}

    Bar(Bucket bucket) {
      upToMillis = rounded(bucket.upToMillis);
      count = bucket.count;
    }
  }
}
