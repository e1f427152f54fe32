package demo.bench.row;

import com.fasterxml.jackson.jr.ob.JSON;
import demo.bench.figure.Report;
import demo.bench.figure.Samples;
import demo.bench.figure.Target;
import demo.bench.host.LimitsHost;
import demo.bench.host.LimitsHost.Limit;
import demo.bench.host.Questions;
import demo.bench.host.SizingHost;
import demo.bench.host.SizingHost.Workload;
import demo.bench.jvm.Child;
import demo.bench.jvm.Contender;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The tune command on real pools, beside the best fixed size that a sweep finds. */
record TuningTrials(Plan plan, Report report) {
  private static final Duration BEFORE = Duration.ofSeconds(20);
  private static final int FEW = 50;
  private static final int MANY = 5 * FEW;

  public record Tuning(
      String state, String summary, String since, Sizes settings, List<Step> steps) {
    /** To the second, from its start to its last step. */
    double seconds() {
      Instant last = Instant.parse(steps.get(steps.size() - 1).time());
      return (double) Duration.between(Instant.parse(since), last).toSeconds();
    }

    long changes() {
      return steps.stream().filter(step -> step.threads() != step.nextThreads()).count();
    }
  }

  public record Sizes(int max) {}

  public record Step(String time, int threads, int nextThreads) {}

  void measure() throws IOException, InterruptedException {
    remoteCalls();
    behind(List.of(Limit.LOCK, Limit.CONNECTIONS, Limit.HIDDEN, Limit.COLLAPSE));
    behind(List.of(Limit.CPU));
    risingAndFalling();
  }

  private void remoteCalls() throws IOException, InterruptedException {
    try (Child host = start(SizingHost.class)) {
      for (Workload workload : Workload.values()) {
        startPool(host, workload, "tuned", 4);
      }
      Thread.sleep(BEFORE.toMillis());
      Map<Workload, Child> commands = new EnumMap<>(Workload.class);
      for (Workload workload : Workload.values()) {
        commands.put(
            workload, tune(host, workload.pool("tuned"), "--wait-p95", workload.aimMillis + "ms"));
      }
      Map<Workload, Tuning> tunings = new EnumMap<>(Workload.class);
      for (var command : commands.entrySet()) {
        tunings.put(command.getKey(), await(command.getValue(), "met"));
      }
      for (var tuning : tunings.entrySet()) {
        for (int size : sweep(tuning.getValue())) {
          startPool(host, tuning.getKey(), "of" + size + "threads", size);
        }
      }
      Thread.sleep(plan.duration(120, 20).toMillis());
      for (var tuning : tunings.entrySet()) {
        judge(host, tuning.getKey(), tuning.getValue());
      }
    }
  }

  /** Down to a size that the target would not allow as the best. */
  private static List<Integer> sweep(Tuning tuning) {
    List<Integer> sizes = new ArrayList<>();
    for (int size = (int) (tuning.settings().max() / 1.25) - 1;
        size <= tuning.settings().max() + 2;
        size++) {
      sizes.add(size);
    }
    return sizes;
  }

  private void judge(Child host, Workload workload, Tuning tuning)
      throws IOException, InterruptedException {
    int size = tuning.settings().max();
    int best = Integer.MAX_VALUE;
    for (int tried : sweep(tuning)) {
      if (host.ask("p95 " + workload.pool("of" + tried + "threads"))
          <= 1000L * workload.aimMillis) {
        best = Math.min(best, tried);
      }
    }
    String name = workload.name().toLowerCase(Locale.ROOT).replace('_', '-') + ": ";
    double wait = (double) host.ask("p95 " + workload.pool("of" + size + "threads")) / 1e3;
    report.judge(name + "seconds", Samples.of(tuning.seconds()), Target.atMost(120));
    report.figure(name + "best fixed size", Samples.of(best));
    report.judge(
        name + "threads", Samples.of(size), Target.atMost(Math.max(best + 1.0, 1.25 * best)));
    report.judge(
        name + "p95 wait at that size, ms", Samples.of(wait), Target.atMost(workload.aimMillis));
  }

  private void behind(List<Limit> limits) throws IOException, InterruptedException {
    try (Child host = start(LimitsHost.class)) {
      for (Limit limit : limits) {
        host.ask("rate " + limit + " 200");
      }
      Thread.sleep(BEFORE.toMillis());
      Map<Limit, Child> commands = new EnumMap<>(Limit.class);
      for (Limit limit : limits) {
        commands.put(limit, tune(host, limit.pool()));
      }
      for (var command : commands.entrySet()) {
        Limit limit = command.getKey();
        Tuning tuning = await(command.getValue(), "not-met");
        String name = limit.name().toLowerCase(Locale.ROOT) + ": ";
        report.judge(name + "seconds", Samples.of(tuning.seconds()), Target.atMost(60));
        report.judge(
            name + "threads after",
            Samples.of((double) host.ask("size " + limit)),
            Target.atMost(LimitsHost.THREADS));
      }
    }
  }

  private void risingAndFalling() throws IOException, InterruptedException {
    try (Child host = start(LimitsHost.class)) {
      host.ask("rate NONE " + FEW);
      Thread.sleep(BEFORE.toMillis());
      Child command = tune(host, Limit.NONE.pool(), "--for", "240s");
      Thread.sleep(30_000);
      report.figure(
          "following: threads before", Samples.of((double) host.ask("rate NONE " + MANY)));
      Thread.sleep(100_000);
      // The load alone keeps 12.5 threads busy, and then 2.5.
      report.judge(
          "following: threads at five times",
          Samples.of((double) host.ask("rate NONE " + FEW)),
          Target.over(12.5));
      Thread.sleep(100_000);
      Tuning tuning = await(command, "met");
      report.judge(
          "following: threads after", Samples.of(tuning.settings().max()), Target.atMost(5));
      report.judge("following: changes", Samples.of((double) tuning.changes()), Target.atMost(9));
    }
  }

  private Child start(Class<?> program) throws IOException, InterruptedException {
    Child host = Child.start(plan.host(Contender.POOLSCOPE, List.of(), program));
    host.awaitAgent();
    host.awaitLine(Questions.READY);
    return host;
  }

  private static void startPool(Child host, Workload workload, String role, int threads)
      throws IOException, InterruptedException {
    host.ask(
        "start %s %s %d %d"
            .formatted(workload.pool(role), workload.name(), threads, Integer.MAX_VALUE));
  }

  private Child tune(Child host, String pool, String... more) throws IOException {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-XX:TieredStopAtLevel=1",
                "-jar",
                plan.agentJar().toString(),
                "tune",
                String.valueOf(host.pid()),
                pool,
                "--max-threads",
                "128",
                "--json"));
    arguments.addAll(List.of(more));
    return Child.start(arguments);
  }

  private static Tuning await(Child command, String state)
      throws IOException, InterruptedException {
    try (command) {
      String answer = "{" + command.awaitLine("{");
      Tuning tuning = JSON.std.beanFrom(Tuning.class, answer);
      if (!tuning.state().equals(state)) {
        throw new IllegalStateException("the tuning was to end " + state + ": " + answer);
      }
      return tuning;
    }
  }
}
