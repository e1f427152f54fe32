package demo.bench.row;

import static demo.bench.jvm.Contender.POOLSCOPE;

import demo.bench.figure.Report;
import demo.bench.figure.Samples;
import demo.bench.figure.Target;
import demo.bench.jvm.Child;
import demo.bench.profile.Profile;
import demo.bench.profile.Profiler;
import demo.bench.profile.SteadyClients;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.ToDoubleFunction;

/**
 * The agent's share of the service's CPU samples, at a rate at which every task is timed. A copy
 * without the ThreadLocal check and a copy with it run side by side.
 */
final class ServiceProfile {
  private static final int PER_SECOND = 1000;

  private final Plan plan;
  private final Report report;
  private final Profiler profiler;

  ServiceProfile(Plan plan, Report report) {
    this.plan = plan;
    this.report = report;
    profiler = new Profiler(plan.built("profiler"));
  }

  void measure() throws Exception {
    try (Copy unchecked = new Copy("threadlocals=off");
        Copy checked = new Copy("threadlocals=on")) {
      List<Copy> copies = List.of(unchecked, checked);
      for (Copy copy : copies) {
        copy.awaitReady();
      }
      // At the same rate, so that the JIT compiles the paths that will be measured.
      load(copies, plan.duration(90, 8));
      for (int round = 0; round < plan.rounds(3, 1); round++) {
        profile(copies);
      }
      for (Copy copy : copies) {
        Service.requireCountedTasks(copy.process.awaitAgent());
        copy.print();
      }
      report.judge(
          checked.label("% of CPU"), checked.each(Profile::agentPercent), Target.atMost(2.5));
      report.judge(
          unchecked.label("% of CPU"), unchecked.each(Profile::agentPercent), Target.atMost(1.5));
    }
  }

  private void profile(List<Copy> copies)
      throws IOException, ExecutionException, InterruptedException {
    for (Copy copy : copies) {
      profiler.start(copy.process);
    }
    List<Double> rates = load(copies, Duration.ofSeconds(plan.pick(20, 4)));
    for (int i = 0; i < copies.size(); i++) {
      copies.get(i).endRound(rates.get(i));
    }
  }

  private static List<Double> load(List<Copy> copies, Duration length)
      throws ExecutionException, InterruptedException {
    List<SteadyClients> loads =
        copies.stream().map(copy -> new SteadyClients(copy.url, PER_SECOND, length)).toList();
    List<Double> rates = new ArrayList<>();
    for (SteadyClients load : loads) {
      rates.add(load.awaitRate());
    }
    return rates;
  }

  /** One copy of the service, and its rounds. */
  private final class Copy implements AutoCloseable {
    private final String agentOption;
    private final Child process;
    private final List<Profile> profiles = new ArrayList<>();
    private final List<Double> rates = new ArrayList<>();
    private String url = "";

    Copy(String agentOption) throws IOException {
      this.agentOption = agentOption;
      List<String> options = plan.options(POOLSCOPE, "port=0," + agentOption);
      options.addAll(0, profiler.jvmOptions());
      process = Service.start(plan, options);
    }

    void awaitReady() throws InterruptedException {
      url = Service.awaitRoute(process);
    }

    void endRound(double rate) throws IOException {
      rates.add(rate);
      String name = agentOption.replace('=', '-') + "-" + rates.size() + ".collapsed";
      Path file = Files.createDirectories(plan.built("profiles")).resolve(name);
      profiles.add(profiler.stop(process, file));
    }

    void print() {
      // A machine that cannot keep the rate has measured another load.
      report.judge(label("requests a second"), new Samples(rates), Target.atLeast(950));
      report.figure(label("samples a round"), each(Profile::samples));
      report.judge(label("% of CPU in the JIT"), each(Profile::compilerPercent), Target.under(10));
      for (Map.Entry<String, Double> frame : Profile.sum(profiles).heaviest(10)) {
        report.figure("  % in " + frame.getKey(), Samples.of(frame.getValue()));
      }
    }

    String label(String measure) {
      return measure + ", " + agentOption;
    }

    Samples each(ToDoubleFunction<Profile> figure) {
      return new Samples(profiles.stream().map(figure::applyAsDouble).toList());
    }

    @Override
    public void close() {
      process.close();
    }
  }
}
