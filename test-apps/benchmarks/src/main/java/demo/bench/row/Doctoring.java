package demo.bench.row;

import com.fasterxml.jackson.jr.ob.JSON;
import demo.bench.figure.Report;
import demo.bench.figure.Samples;
import demo.bench.figure.Target;
import demo.bench.host.CrowdHost;
import demo.bench.host.Questions;
import demo.bench.host.SizingHost;
import demo.bench.host.SizingHost.Workload;
import demo.bench.jvm.Agent;
import demo.bench.jvm.Child;
import demo.bench.jvm.Contender;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How good the sizing advice is, and what sampling stacks costs. */
record Doctoring(Plan plan, Report report) {
  private static final int UNBOUNDED = Integer.MAX_VALUE;

  public record Advice(@Nullable Sizes recommended, Predicted predicted, String reason) {}

  public record Sizes(int max, int queueCapacity) {}

  public record Predicted(double waitP95Millis) {}

  public record Findings(List<Finding> findings) {}

  public record Finding(String rule, @Nullable String cause) {}

  private record Trial(Workload workload, Sizes sizes, double predictedMillis) {}

  /**
   * Advice is taken from a pool of four threads that rejects most of its tasks, and tried on later
   * load.
   */
  void advice() throws IOException, InterruptedException {
    Duration phase = plan.duration(62, 15);
    try (Child host = Child.start(plan.host(Contender.POOLSCOPE, List.of(), SizingHost.class))) {
      Agent agent = host.awaitAgent();
      host.awaitLine(Questions.READY);
      for (Workload workload : Workload.values()) {
        start(host, workload, "first", 4, 50);
      }
      Thread.sleep(phase.toMillis());
      List<Trial> trials = new ArrayList<>();
      for (Workload workload : Workload.values()) {
        String route = "/pools/" + workload.pool("first") + "/advice?waitP95Millis=";
        Advice advice = JSON.std.beanFrom(Advice.class, agent.get(route + workload.aimMillis));
        if (advice.recommended() == null) {
          throw new IllegalStateException(advice.reason());
        }
        trials.add(new Trial(workload, advice.recommended(), advice.predicted().waitP95Millis()));
      }
      for (Trial trial : trials) {
        Sizes sizes = trial.sizes();
        start(host, trial.workload(), "advised", sizes.max(), sizes.queueCapacity());
        start(host, trial.workload(), "smaller", Math.round(0.75f * sizes.max()), UNBOUNDED);
      }
      // Under random load the p95 of a single minute is itself off by a quarter.
      Thread.sleep(phase.multipliedBy(plan.pick(3, 1)).toMillis());
      for (Trial trial : trials) {
        judge(host, trial);
      }
    }
  }

  private static void start(Child host, Workload workload, String role, int threads, int queue)
      throws IOException, InterruptedException {
    host.ask("start %s %s %d %d".formatted(workload.pool(role), workload.name(), threads, queue));
  }

  private void judge(Child host, Trial trial) throws IOException, InterruptedException {
    Workload workload = trial.workload();
    String name = workload.name().toLowerCase(Locale.ROOT).replace('_', '-') + ": ";
    double measured = host.ask("p95 " + workload.pool("advised")) / 1e3;
    double smaller = host.ask("p95 " + workload.pool("smaller")) / 1e3;
    double rejected = (double) host.ask("rejected " + workload.pool("advised"));
    double error = 100 * Math.abs(trial.predictedMillis() - measured) / measured;
    report.figure(name + "threads advised", Samples.of(trial.sizes().max()));
    report.figure(name + "predicted p95 wait, ms", Samples.of(trial.predictedMillis()));
    report.judge(name + "p95 wait, ms", Samples.of(measured), Target.atMost(workload.aimMillis));
    report.judge(name + "tasks rejected", Samples.of(rejected), Target.atMost(0));
    report.judge(
        name + "a quarter smaller, ms", Samples.of(smaller), Target.over(workload.aimMillis));
    report.judge(name + "prediction's error, %", Samples.of(error), Target.atMost(25));
  }

  void pause() throws IOException, InterruptedException {
    for (String cause : List.of("lock", "sleep", "cpu")) {
      try (SafepointLog log = SafepointLog.create();
          Child host =
              Child.start(plan.host(Contender.POOLSCOPE, log.options(), CrowdHost.class, cause))) {
        Agent agent = host.awaitAgent();
        host.awaitLine(Questions.READY);
        Duration length = plan.duration(30, 15);
        Thread.sleep(length.toMillis());
        double nanos = log.pausedNanos();
        List<Finding> findings =
            JSON.std.beanFrom(Findings.class, agent.get("/findings")).findings();
        // With every worker on the CPU no stack is read. Otherwise an empty log is a broken one.
        if (!findings.contains(new Finding("backlog", cause))
            || (nanos == 0 && !cause.equals("cpu"))) {
          throw new IllegalStateException("no backlog on " + cause + " was sampled: " + findings);
        }
        Samples percent = Samples.of(100 * nanos / length.toNanos());
        report.judge(cause + ": time paused for stacks, %", percent, Target.under(0.5));
      }
    }
  }
}
