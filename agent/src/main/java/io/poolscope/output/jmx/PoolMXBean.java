package io.poolscope.output.jmx;

import org.jspecify.annotations.Nullable;

/** One row. What is unknown is null. Every name here is public, and fixed. */
public interface PoolMXBean {
  String getName();

  String getKind();

  String getState();

  int getInstances();

  @Nullable Integer getCorePoolSize();

  void setCorePoolSize(Integer core);

  @Nullable Integer getMaximumPoolSize();

  void setMaximumPoolSize(Integer max);

  @Nullable Integer getQueueCapacity();

  void setQueueCapacity(Integer capacity);

  @Nullable Long getKeepAliveMillis();

  void setKeepAliveMillis(Long millis);

  @Nullable Boolean getAllowCoreTimeout();

  void setAllowCoreTimeout(Boolean allow);

  @Nullable String getRejection();

  void setRejection(String policy);

  @Nullable Integer getPoolSize();

  @Nullable Integer getActiveCount();

  @Nullable Integer getLargestPoolSize();

  @Nullable Integer getCeiling();

  @Nullable Double getActivity();

  @Nullable String getQueueType();

  @Nullable Integer getQueueSize();

  @Nullable Integer getRequestedCapacity();

  @Nullable Long getSubmitted();

  @Nullable Long getCompleted();

  @Nullable Long getFailed();

  @Nullable Long getRejected();

  @Nullable Long getRemoved();

  @Nullable Double getSubmittedPerSecond();

  @Nullable Double getCompletedPerSecond();

  @Nullable Double getRejectedPerSecond();

  @Nullable Double getQueueWaitMeanMillis();

  @Nullable Double getQueueWaitP95Millis();

  @Nullable Double getQueueWaitP99Millis();

  @Nullable Double getQueueWaitMaxMillis();

  @Nullable Double getRunTimeMeanMillis();

  @Nullable Double getRunTimeP95Millis();

  @Nullable Double getRunTimeP99Millis();

  @Nullable Double getRunTimeMaxMillis();

  /** Returns the change in words, with its warnings. */
  String resize(int core, int max);

  /** With 0 seconds the change stays. */
  ChangeData resize(int core, int max, @Nullable String reason, long forSeconds, boolean dryRun);

  String forceResize(int core, int max, int queueCapacity);

  ChangeData forceResize(
      int core,
      int max,
      int queueCapacity,
      @Nullable String reason,
      long forSeconds,
      boolean dryRun);
}
