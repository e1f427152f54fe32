package demo.bench.row;

import static demo.bench.jvm.Contender.BARE;
import static demo.bench.jvm.Contender.JMX_EXPORTER;
import static demo.bench.jvm.Contender.POOLSCOPE;

import demo.bench.figure.Report;
import demo.bench.figure.Samples;
import demo.bench.figure.Target;
import demo.bench.host.Questions;
import demo.bench.host.VirtualThreadsHost;
import demo.bench.jvm.Agent;
import demo.bench.jvm.Child;
import demo.bench.jvm.Contender;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What it costs to look at 200,000 parked virtual threads, and to start one. It takes JDK 21 or
 * later.
 */
record VirtualThreads(Plan plan, Report report) {
  private static final int PARKED = 200_000;
  private static final List<String> HEAP = List.of("-Xms2g", "-Xmx2g");

  void measure() throws Exception {
    doctor();
    footprint();
    starting();
  }

  private void doctor() throws IOException, InterruptedException {
    List<Double> seconds = new ArrayList<>();
    for (int round = 0; round < plan.rounds(3, 1); round++) {
      try (Child host = start(BARE, HEAP, PARKED)) {
        long start = System.nanoTime();
        try (Child doctor =
            Child.start(List.of("-jar", plan.agentJar().toString(), "doctor", "" + host.pid()))) {
          doctor.awaitSuccess();
          seconds.add((System.nanoTime() - start) / 1e9);
          doctor.awaitLine("Healthy");
        }
      }
    }
    report.judge(
        "200,000 parked: seconds to the doctor's answer", new Samples(seconds), Target.under(20));
  }

  /**
   * In one JVM, before and after an attach: the size of the parked stacks differs by a third from
   * start to start.
   */
  private void footprint() throws IOException, InterruptedException {
    Duration minute = plan.duration(60, 10);
    try (Child host =
        start(BARE, Stream.concat(HEAP.stream(), Plan.EXACT_HEAP.stream()).toList(), PARKED)) {
      report.figure("MB of heap retained, bare", Samples.of(host.ask(Questions.HEAP) / 1e6));
      report.figure(
          "percent of a core, bare", percentOfACore(host, () -> Thread.sleep(minute.toMillis())));
      EveryThread.attach(plan, host);
      Agent agent = host.awaitAgent();
      EveryThread.watch(agent, minute, PARKED);
      report.figure(
          "percent of a core, watched",
          percentOfACore(host, () -> EveryThread.watch(agent, minute, PARKED)));
      Thread.sleep(plan.duration(20, 20).toMillis());
      report.figure(
          "percent of a core, poolscope",
          percentOfACore(host, () -> Thread.sleep(minute.toMillis())));
      report.figure("MB of heap retained, poolscope", Samples.of(host.ask(Questions.HEAP) / 1e6));
    }
  }

  private interface Window {
    void pass() throws IOException, InterruptedException;
  }

  /** Of the whole process. */
  private static Samples percentOfACore(Child host, Window window)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Duration before = host.cpuTime();
    window.pass();
    return Samples.of(100.0 * host.cpuTime().minus(before).toNanos() / (System.nanoTime() - start));
  }

  /** The JMX exporter has no hook at all, so it shows what the JVM charges for any agent. */
  private void starting() throws Exception {
    Rounds nanos =
        Rounds.measure(
            plan.among(BARE, POOLSCOPE, JMX_EXPORTER),
            plan.rounds(9, 3),
            contender -> {
              try (Child host =
                  start(
                      contender,
                      List.of(
                          "-Xmx256m",
                          "-XX:+UseSerialGC",
                          "-Djdk.virtualThreadScheduler.parallelism=1"),
                      100)) {
                List<Double> turns = new ArrayList<>();
                for (int turn = 0; turn < 10; turn++) {
                  turns.add((double) host.ask(Questions.STOP));
                }
                return new Samples(turns.subList(5, 10)).median();
              }
            });
    nanos.print(report, "ns to start and end one");
    nanos
        .ratio(POOLSCOPE, BARE)
        .ifPresent(ratio -> report.figure("starting one, poolscope / bare", ratio));
    nanos
        .ratio(POOLSCOPE, JMX_EXPORTER)
        .ifPresent(
            ratio ->
                report.judge("starting one, poolscope / jmx-exporter", ratio, Target.atMost(1.1)));
  }

  private Child start(Contender contender, List<String> options, int parked)
      throws IOException, InterruptedException {
    Child host = Child.start(plan.host(contender, options, VirtualThreadsHost.class, "" + parked));
    host.awaitLine(Questions.READY);
    return host;
  }
}
