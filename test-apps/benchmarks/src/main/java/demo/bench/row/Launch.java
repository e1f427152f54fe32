package demo.bench.row;

import static demo.bench.jvm.Contender.BARE;
import static demo.bench.jvm.Contender.JMX_EXPORTER;
import static demo.bench.jvm.Contender.POOLSCOPE;

import demo.bench.figure.Report;
import demo.bench.figure.Samples;
import demo.bench.figure.Target;
import demo.bench.host.EmptyMain;
import demo.bench.host.PoolsHost;
import demo.bench.host.Questions;
import demo.bench.jvm.Agent;
import demo.bench.jvm.Child;
import demo.bench.jvm.Contender;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** The rows on what it takes to get the agent into a JVM. */
record Launch(Plan plan, Report report) {
  private static final int ATTACH_POOLS = 5;

  void startUp() throws Exception {
    Rounds time =
        Rounds.measure(
            plan.among(BARE, POOLSCOPE, JMX_EXPORTER), plan.rounds(9, 3), this::runEmptyMain);
    time.print(report, "ms");
    time.added(POOLSCOPE).ifPresent(added -> report.figure("ms added, poolscope", added));
    String label = "time added, poolscope / jmx-exporter";
    time.addedRatio(POOLSCOPE, JMX_EXPORTER)
        .ifPresent(ratio -> report.judge(label, ratio, Target.atMost(0.45)));
  }

  void attach() throws IOException, InterruptedException {
    List<Double> seconds = new ArrayList<>();
    for (int round = 0; round < plan.rounds(5, 1); round++) {
      seconds.add(attachOnce());
    }
    report.judge("seconds to the first answer", new Samples(seconds), Target.under(2));
  }

  void jarSize() throws IOException {
    report.judge("MB", Samples.of(Files.size(plan.agentJar()) / 1e6), Target.atMost(8));
  }

  private double runEmptyMain(Contender contender) throws IOException, InterruptedException {
    long start = System.nanoTime();
    try (Child child = Child.start(plan.host(contender, List.of(), EmptyMain.class))) {
      child.awaitSuccess();
      double millis = (System.nanoTime() - start) / 1e6;
      if (contender.isPoolscope()) {
        // An agent that gives up lets its host run, and would look very quick.
        child.requireNoComplaint();
      }
      return millis;
    }
  }

  private double attachOnce() throws IOException, InterruptedException {
    try (Child host = Child.start(plan.host(BARE, List.of(), PoolsHost.class, "" + ATTACH_POOLS))) {
      host.awaitLine(Questions.READY);
      long start = System.nanoTime();
      try (Child tool =
          Child.start(
              List.of("-jar", plan.agentJar().toString(), "attach", "" + host.pid(), "port=0"))) {
        Agent agent = new Agent("http://" + tool.awaitLine("http://"));
        // An answer that lacks the pools is no answer yet.
        for (int tries = 0; agent.stats().measuredPools().size() < ATTACH_POOLS; tries++) {
          if (tries == 500) {
            throw new IllegalStateException("after the attach, /stats lacks the host's pools");
          }
          Thread.sleep(20);
        }
        return (System.nanoTime() - start) / 1e9;
      }
    }
  }
}
