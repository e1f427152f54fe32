package demo.bench.row;

import static demo.bench.jvm.Contender.BARE;
import static demo.bench.jvm.Contender.POOLSCOPE;

import demo.bench.figure.Report;
import demo.bench.figure.Samples;
import demo.bench.figure.Target;
import demo.bench.host.PoolsHost;
import demo.bench.host.Questions;
import demo.bench.jvm.Agent;
import demo.bench.jvm.Child;
import demo.bench.jvm.Contender;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The rows on what the agent costs a large program between tasks. */
record Footprint(Plan plan, Report report) {
  private static final int POOLS = 50;

  private record Cost(Samples heap, Samples stats, Samples metrics) {}

  /** Both JVMs run at once: idle ones do not disturb each other. */
  void idleCpu() throws IOException, InterruptedException {
    try (Child bare = start(BARE, List.of(), POOLS);
        Child watched = start(POOLSCOPE, List.of(), POOLS)) {
      bare.ask(Questions.STOP);
      watched.awaitAgent().awaitCompleted(watched.ask(Questions.STOP));

      // The JIT goes on compiling the agent's start-up for a while, so that minute is shown apart.
      report.figure(
          "percent of a core, first minute",
          addedCpu(bare, watched, Duration.ofSeconds(plan.pick(60, 10)), 1));
      Samples added = addedCpu(bare, watched, plan.duration(20, 8), plan.rounds(15, 1));
      report.judge("percent of a core added", added, Target.under(0.3));
      report.figure(
          "the mean, with the JIT's bursts",
          Samples.of(added.values().stream().mapToDouble(each -> each).average().orElseThrow()));
    }
  }

  private static Samples addedCpu(Child bare, Child watched, Duration window, int rounds)
      throws InterruptedException {
    List<Double> added = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      Duration before = watched.cpuTime().minus(bare.cpuTime());
      Thread.sleep(window.toMillis());
      Duration used = watched.cpuTime().minus(bare.cpuTime()).minus(before);
      added.add(100.0 * used.toNanos() / window.toNanos());
    }
    return new Samples(added);
  }

  void scale() throws IOException, InterruptedException {
    Cost base = cost(POOLS);
    report.judge("MB of heap retained", base.heap(), Target.atMost(20));
    report.judge("ms for /stats", base.stats(), Target.under(50));
    report.judge("ms for /metrics", base.metrics(), Target.under(50));

    Cost tenfold = cost(10 * POOLS);
    judgeGrowth("MB of heap retained", "heap", base.heap(), tenfold.heap());
    judgeGrowth("ms for /stats", "/stats time", base.stats(), tenfold.stats());
    judgeGrowth("ms for /metrics", "/metrics time", base.metrics(), tenfold.metrics());
  }

  private void judgeGrowth(String unit, String what, Samples base, Samples tenfold) {
    report.figure(unit + " at ten times the size", tenfold);
    report.judge(what + ", ten times the size / once", tenfold.over(base), Target.atMost(10));
  }

  private Cost cost(int pools) throws IOException, InterruptedException {
    long bareHeap;
    try (Child bare = start(BARE, Plan.EXACT_HEAP, pools)) {
      bare.ask(Questions.STOP);
      bareHeap = bare.ask(Questions.HEAP);
    }
    try (Child watched = start(POOLSCOPE, Plan.EXACT_HEAP, pools)) {
      Agent agent = watched.awaitAgent();
      Thread.sleep(plan.duration(12, 3).toMillis());
      Samples stats = time(agent, "/stats");
      Samples metrics = time(agent, "/metrics");
      Samples heap = Samples.of((watched.ask(Questions.HEAP) - bareHeap) / 1e6);

      long sent = watched.ask(Questions.STOP);
      int shown = agent.stats().measuredPools().size();
      if (shown == pools) {
        agent.awaitCompleted(sent);
      } else if (pools == POOLS) {
        throw new IllegalStateException("/stats shows " + shown + " of " + pools + " pools");
      } else {
        report.figure("pools with a row of their own, of " + pools, Samples.of(shown));
      }
      return new Cost(heap, stats, metrics);
    }
  }

  /** Requests are spaced, so that they do not all meet one and the same snapshot. */
  private Samples time(Agent agent, String route) throws IOException, InterruptedException {
    for (int warmUp = 0; warmUp < 5; warmUp++) {
      agent.get(route);
    }
    List<Double> millis = new ArrayList<>();
    for (int round = 0; round < plan.rounds(9, 3); round++) {
      Thread.sleep(250);
      long start = System.nanoTime();
      agent.get(route);
      millis.add((System.nanoTime() - start) / 1e6);
    }
    return new Samples(millis);
  }

  private Child start(Contender contender, List<String> options, int pools) throws IOException {
    return Child.start(plan.host(contender, options, PoolsHost.class, Integer.toString(pools)));
  }
}
