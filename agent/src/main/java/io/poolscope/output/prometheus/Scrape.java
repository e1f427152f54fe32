package io.poolscope.output.prometheus;

import static io.poolscope.output.prometheus.Exposition.encode;
import static io.poolscope.output.prometheus.Exposition.labels;

import io.poolscope.model.AgentInfo;
import io.poolscope.model.Deliveries;
import io.poolscope.model.Figures;
import io.poolscope.model.Finding;
import io.poolscope.model.JvmState;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Samples;
import io.poolscope.model.Settings;
import io.poolscope.model.ThreadGroupSnapshot;
import io.poolscope.model.TimingTotals;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** One answer to Prometheus. Every name and label here is public, and fixed. */
public final class Scrape {
  public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

  private static final String PREFIX = "poolscope_";
  private static final byte[] END_OF_LABELS = encode("} ");

  private final AgentInfo agent;
  private final List<PoolSnapshot> pools;
  private final Samples samples;
  private final List<TaskSeries> tasks;
  private final List<Finding> findings;
  private final List<Deliveries> deliveries;

  Scrape(
      AgentInfo agent,
      List<PoolSnapshot> pools,
      Samples samples,
      List<TaskSeries> tasks,
      List<Finding> findings,
      List<Deliveries> deliveries) {
    this.agent = agent;
    this.pools = pools;
    this.samples = samples;
    this.tasks = tasks;
    this.findings = findings;
    this.deliveries = deliveries;
  }

  public void writeTo(OutputStream stream) throws IOException {
    Exposition out = new Exposition(stream);
    agent(out);
    findings(out);
    pools(out);
    tasks(out);
    threadGroups(out);
    jvm(out);
    alerts(out);
    out.flush();
  }

  private void agent(Exposition out) throws IOException {
    out.sample(
        family(out, "agent_info", "The agent and its JVM."),
        labels("app", agent.app, "version", agent.version, "java", agent.java, "mode", agent.mode),
        1);
    out.sample(
        family(out, "degraded", "1 while a part of the agent does not work; /stats says which."),
        "",
        agent.degraded.isEmpty() ? 0 : 1);
    out.sample(
        family(out, "hook_errors_total", "Errors that the agent's hooks suppressed."),
        "",
        (double) agent.hookErrors);
  }

  private void findings(Exposition out) throws IOException {
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (Finding finding : findings) {
      counts.merge(
          labels("pool", finding.pool, "rule", finding.rule, "severity", finding.severity.id()),
          1,
          Integer::sum);
    }
    String name = family(out, "findings", "Findings that hold now.");
    for (Map.Entry<String, Integer> count : counts.entrySet()) {
      out.sample(name, count.getKey(), count.getValue());
    }
  }

  private void pools(Exposition out) throws IOException {
    String name = family(out, "pool_instances", "Running pools that are summed under this name.");
    for (PoolSnapshot pool : pools) {
      out.sample(name, labels("pool", pool.name, "kind", pool.kind.id()), pool.instances.running);
    }
    gauge(out, "threads", "Worker threads.", pool -> pool.threads.size);
    gauge(out, "active_threads", "Workers that run a task.", pool -> pool.threads.active);
    gauge(out, "core_threads", "The core size.", pool -> pool.settings.core);
    gauge(out, "max_threads", "The maximum size.", pool -> bound(pool.settings.max));
    gauge(
        out,
        "ceiling_threads",
        "The most threads that the pool can really reach.",
        pool -> bound(pool.threads.ceiling));
    gauge(out, "queued_tasks", "Tasks in the queue.", pool -> pool.queue.size);
    gauge(out, "due_tasks", "Queued tasks that could start now.", pool -> pool.queue.due);
    gauge(
        out,
        "queue_capacity_tasks",
        "The capacity in force.",
        pool -> bound(pool.settings.queueCapacity));
  }

  private static @Nullable Double bound(@Nullable Integer limit) {
    if (limit == null) {
      return null;
    }
    boolean none = limit == Settings.UNBOUNDED || limit == Integer.MAX_VALUE;
    return none ? Double.POSITIVE_INFINITY : limit.doubleValue();
  }

  private void gauge(
      Exposition out, String suffix, String help, Function<PoolSnapshot, @Nullable Number> read)
      throws IOException {
    String name = family(out, suffix, help);
    for (PoolSnapshot pool : pools) {
      sampleIfKnown(out, name, labels("pool", pool.name), read.apply(pool));
    }
  }

  private void tasks(Exposition out) throws IOException {
    counter(out, "submitted", "Tasks submitted, rejected ones too.", TaskSeries.SUBMITTED);
    counter(
        out, "completed", "Tasks that a worker finished, failed ones too.", TaskSeries.COMPLETED);
    counter(out, "failed", "Tasks that ended in an exception.", TaskSeries.FAILED);
    counter(out, "rejected", "Tasks rejected, caller-runs included.", TaskSeries.REJECTED);
    counter(out, "removed", "Tasks that left the queue unrun.", TaskSeries.REMOVED);
    histogram(out, "queue_wait_seconds", "Time from due to start.", TaskSeries.QUEUE_WAIT);
    histogram(out, "run_time_seconds", "Time from start to end.", TaskSeries.RUN_TIME);
  }

  private void counter(Exposition out, String outcome, String help, int index) throws IOException {
    byte[] opening = encode(family(out, "tasks_" + outcome + "_total", help) + "{");
    for (TaskSeries series : tasks) {
      out.sample(opening, series.labels, END_OF_LABELS, series.shown[index]);
    }
  }

  private void histogram(Exposition out, String suffix, String help, int from) throws IOException {
    String name = PREFIX + suffix;
    out.family(name, "histogram", help + " A sampled task counts for all that it stands for.");
    byte[] bucket = encode(name + "_bucket{");
    byte[] sum = encode(name + "_sum{");
    byte[] count = encode(name + "_count{");
    byte[][] bounds = new byte[TaskSeries.BUCKETS][];
    for (int i = 0; i < bounds.length; i++) {
      bounds[i] = encode(",le=\"" + upperBound(i) + "\"} ");
    }
    for (TaskSeries series : tasks) {
      double soFar = 0;
      for (int i = 0; i < bounds.length; i++) {
        soFar += series.shown[from + i];
        out.sample(bucket, series.labels, bounds[i], soFar);
      }
      out.sample(sum, series.labels, END_OF_LABELS, series.shown[from + bounds.length]);
      out.sample(count, series.labels, END_OF_LABELS, soFar);
    }
  }

  /** "1.0" rather than "1", which is how Prometheus 3 stores it whatever it is sent. */
  private static String upperBound(int bucket) {
    if (bucket == TimingTotals.BOUNDS_SECONDS.size()) {
      return "+Inf";
    }
    String bound = Figures.decimal(TimingTotals.BOUNDS_SECONDS.get(bucket), 4);
    return bound.contains(".") ? bound : bound + ".0";
  }

  private void threadGroups(Exposition out) throws IOException {
    groupGauge(
        out,
        "threads",
        "Threads of one name pattern that are in no known pool.",
        group -> group.size);
    groupGauge(
        out,
        "working_threads",
        "Those of them that were last seen at work.",
        group -> group.working);
    groupGauge(out, "cpu_cores", "The CPU that they use.", group -> group.cpuCores);
  }

  private void groupGauge(
      Exposition out,
      String suffix,
      String help,
      Function<ThreadGroupSnapshot, @Nullable Number> read)
      throws IOException {
    String name = family(out, "thread_group_" + suffix, help);
    for (ThreadGroupSnapshot group : samples.census.listed()) {
      sampleIfKnown(out, name, labels("group", group.name), read.apply(group));
    }
  }

  private void jvm(Exposition out) throws IOException {
    JvmState jvm = samples.jvm;
    jvmGauge(
        out,
        "gc_share",
        "The share of the last 10 s in pauses for garbage collection.",
        jvm.gcShare);
    jvmGauge(
        out,
        "stall_share",
        "The share of the last minute in other stalls of the process.",
        jvm.stallShare);
    jvmGauge(
        out,
        "throttled_share",
        "The share of the last 10 s in periods with the CPU quota used up.",
        jvm.throttledShare);
    jvmGauge(
        out,
        "cpu_cores",
        "The CPU that the process uses.",
        jvm.cpu == null ? null : jvm.cpu.usedCores);
    jvmGauge(out, "threads", "Live platform threads.", samples.census.threads);
  }

  private static void jvmGauge(Exposition out, String suffix, String help, @Nullable Number value)
      throws IOException {
    sampleIfKnown(out, family(out, "jvm_" + suffix, help), "", value);
  }

  private static void sampleIfKnown(
      Exposition out, String name, String labels, @Nullable Number value) throws IOException {
    if (value != null) {
      out.sample(name, labels, value.doubleValue());
    }
  }

  private void alerts(Exposition out) throws IOException {
    alerts(out, "delivered", "Messages that a channel accepted.", each -> each.delivered);
    alerts(out, "failed", "Deliveries that failed, retries included.", each -> each.failed);
    alerts(out, "dropped", "Events that were given up undelivered.", each -> each.dropped);
  }

  private void alerts(Exposition out, String outcome, String help, ToLongFunction<Deliveries> read)
      throws IOException {
    String name = family(out, "alerts_" + outcome + "_total", help);
    for (Deliveries channel : deliveries) {
      out.sample(name, labels("channel", channel.channel), (double) read.applyAsLong(channel));
    }
  }

  /** Begins a counter or a gauge, and returns its whole name. */
  private static String family(Exposition out, String suffix, String help) throws IOException {
    out.family(PREFIX + suffix, suffix.endsWith("_total") ? "counter" : "gauge", help);
    return PREFIX + suffix;
  }
}
