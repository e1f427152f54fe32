package io.poolscope.output.jmx;

import io.poolscope.model.ChangeRequest;
import io.poolscope.model.Control;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Rates;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.model.TaskCounts;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Knows its row by name alone, so it holds no pool and follows one that is made again. */
final class PoolBean implements PoolMXBean {
  private final String name;
  private final RecentSnapshot recent;
  private final Control control;

  PoolBean(String name, RecentSnapshot recent, Control control) {
    this.name = name;
    this.recent = recent;
    this.control = control;
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public String getKind() {
    return row().kind.id();
  }

  @Override
  public String getState() {
    return row().state.name();
  }

  @Override
  public int getInstances() {
    return row().instances.created;
  }

  @Override
  public @Nullable Integer getCorePoolSize() {
    return row().settings.core;
  }

  @Override
  public void setCorePoolSize(Integer core) {
    set(Setting.CORE, core);
  }

  @Override
  public @Nullable Integer getMaximumPoolSize() {
    return row().settings.max;
  }

  @Override
  public void setMaximumPoolSize(Integer max) {
    set(Setting.MAX, max);
  }

  @Override
  public @Nullable Integer getQueueCapacity() {
    return row().settings.queueCapacity;
  }

  @Override
  public void setQueueCapacity(Integer capacity) {
    set(Setting.QUEUE_CAPACITY, capacity);
  }

  @Override
  public @Nullable Long getKeepAliveMillis() {
    return row().settings.keepAliveMillis;
  }

  @Override
  public void setKeepAliveMillis(Long millis) {
    set(Setting.KEEP_ALIVE, millis);
  }

  @Override
  public @Nullable Boolean getAllowCoreTimeout() {
    return row().settings.allowCoreTimeout;
  }

  @Override
  public void setAllowCoreTimeout(Boolean allow) {
    set(Setting.CORE_TIMEOUT, allow);
  }

  @Override
  public @Nullable String getRejection() {
    return row().settings.rejection;
  }

  @Override
  public void setRejection(String policy) {
    set(Setting.REJECTION, policy);
  }

  @Override
  public @Nullable Integer getPoolSize() {
    return row().threads.size;
  }

  @Override
  public @Nullable Integer getActiveCount() {
    return row().threads.active;
  }

  @Override
  public @Nullable Integer getLargestPoolSize() {
    return row().threads.largest;
  }

  @Override
  public @Nullable Integer getCeiling() {
    return row().threads.ceiling;
  }

  @Override
  public @Nullable Double getActivity() {
    return row().threads.activity();
  }

  @Override
  public @Nullable String getQueueType() {
    return row().queue.type;
  }

  @Override
  public @Nullable Integer getQueueSize() {
    return row().queue.size;
  }

  @Override
  public @Nullable Integer getRequestedCapacity() {
    return row().queue.requestedCapacity;
  }

  @Override
  public @Nullable Long getSubmitted() {
    return count(tasks -> tasks.submitted);
  }

  @Override
  public @Nullable Long getCompleted() {
    return count(tasks -> tasks.completed);
  }

  @Override
  public @Nullable Long getFailed() {
    return count(tasks -> tasks.failed);
  }

  @Override
  public @Nullable Long getRejected() {
    return count(tasks -> tasks.rejected);
  }

  @Override
  public @Nullable Long getRemoved() {
    return count(tasks -> tasks.removed);
  }

  @Override
  public @Nullable Double getSubmittedPerSecond() {
    return rate(rates -> rates.submitted);
  }

  @Override
  public @Nullable Double getCompletedPerSecond() {
    return rate(rates -> rates.completed);
  }

  @Override
  public @Nullable Double getRejectedPerSecond() {
    return rate(rates -> rates.rejected);
  }

  @Override
  public @Nullable Double getQueueWaitMeanMillis() {
    return row().queueWait.meanMillis;
  }

  @Override
  public @Nullable Double getQueueWaitP95Millis() {
    return row().queueWait.p95Millis;
  }

  @Override
  public @Nullable Double getQueueWaitP99Millis() {
    return row().queueWait.p99Millis;
  }

  @Override
  public @Nullable Double getQueueWaitMaxMillis() {
    return row().queueWait.maxMillis;
  }

  @Override
  public @Nullable Double getRunTimeMeanMillis() {
    return row().runTime.meanMillis;
  }

  @Override
  public @Nullable Double getRunTimeP95Millis() {
    return row().runTime.p95Millis;
  }

  @Override
  public @Nullable Double getRunTimeP99Millis() {
    return row().runTime.p99Millis;
  }

  @Override
  public @Nullable Double getRunTimeMaxMillis() {
    return row().runTime.maxMillis;
  }

  @Override
  public String resize(int core, int max) {
    return resize(core, max, null, 0, false).getSummary();
  }

  @Override
  public ChangeData resize(
      int core, int max, @Nullable String reason, long forSeconds, boolean dryRun) {
    return change(
        new Settings(core, max, null, null, null, null), reason, forSeconds, dryRun, false);
  }

  @Override
  public String forceResize(int core, int max, int queueCapacity) {
    return forceResize(core, max, queueCapacity, null, 0, false).getSummary();
  }

  @Override
  public ChangeData forceResize(
      int core,
      int max,
      int queueCapacity,
      @Nullable String reason,
      long forSeconds,
      boolean dryRun) {
    return change(
        new Settings(core, max, queueCapacity, null, null, null), reason, forSeconds, dryRun, true);
  }

  private void set(Setting setting, Object value) {
    change(setting.with(Settings.NONE, value));
  }

  void change(Settings settings) {
    change(settings, null, 0, false, false);
  }

  private ChangeData change(
      Settings settings, @Nullable String reason, long forSeconds, boolean dryRun, boolean force) {
    Long forMillis = forSeconds == 0 ? null : Long.valueOf(TimeUnit.SECONDS.toMillis(forSeconds));
    return new ChangeData(
        JmxCaller.attempt(
            reason,
            author ->
                control.change(
                    new ChangeRequest(name, settings, author, forMillis, dryRun, force))),
        dryRun);
  }

  private @Nullable Double rate(Function<Rates, Double> figure) {
    Rates rates = row().perSecond;
    return rates == null ? null : figure.apply(rates);
  }

  private PoolSnapshot row() {
    PoolSnapshot row = recent.get().pool(name);
    if (row == null) {
      throw new IllegalStateException("The pool " + name + " is gone, or has another name now.");
    }
    return row;
  }

  private @Nullable Long count(Function<TaskCounts, Long> read) {
    PoolSnapshot pool = row();
    return pool.isCounted() ? read.apply(pool.tasks) : null;
  }
}
