package io.poolscope.output.jmx;

import org.jspecify.annotations.Nullable;

/**
 * Never registered. The JDK makes open data only of an MXBean's values, so a notification's pass
 * here.
 */
public interface EventMXBean {
  @Nullable FindingData getFinding();

  @Nullable ChangeData getChange();
}
