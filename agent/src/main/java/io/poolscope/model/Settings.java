package io.poolscope.model;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What can be set on a pool. Null is unknown or not offered by its kind; in a request, left as it
 * is.
 */
public final class Settings {
  public final @Nullable Integer core;
  public final @Nullable Integer max;

  /** The capacity in force, or {@link #UNBOUNDED}. */
  public final @Nullable Integer queueCapacity;

  public final @Nullable Long keepAliveMillis;
  public final @Nullable Boolean allowCoreTimeout;

  /** abort, caller-runs, discard, discard-oldest, or a custom handler's class name. */
  public final @Nullable String rejection;

  public Settings(
      @Nullable Integer core,
      @Nullable Integer max,
      @Nullable Integer queueCapacity,
      @Nullable Long keepAliveMillis,
      @Nullable Boolean allowCoreTimeout,
      @Nullable String rejection) {
    this.core = core;
    this.max = max;
    this.queueCapacity = queueCapacity;
    this.keepAliveMillis = keepAliveMillis;
    this.allowCoreTimeout = allowCoreTimeout;
    this.rejection = rejection;
  }

  public static final int UNBOUNDED = -1;

  /** The rejection policies of the JDK. Any other handler goes by its class name. */
  public static final List<String> POLICIES =
      Collections.unmodifiableList(
          Arrays.asList("abort", "caller-runs", "discard", "discard-oldest"));

  public static final Settings NONE = new Settings(null, null, null, null, null, null);

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Settings && values().equals(((Settings) other).values()));
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  private List<Object> values() {
    return Arrays.asList(core, max, queueCapacity, keepAliveMillis, allowCoreTimeout, rejection);
  }
}
