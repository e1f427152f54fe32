package demo.bench.row;

import static demo.bench.jvm.Contender.BARE;
import static demo.bench.jvm.Contender.POOLSCOPE;

import com.fasterxml.jackson.jr.ob.JSON;
import demo.bench.figure.Report;
import demo.bench.figure.Samples;
import demo.bench.figure.Target;
import demo.bench.host.Questions;
import demo.bench.host.ThreadsHost;
import demo.bench.jvm.Agent;
import demo.bench.jvm.Child;
import demo.bench.jvm.Contender;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What it costs to look at threads that are in no pool. */
record EveryThread(Plan plan, Report report) {
  public record Seen(String verdict, int threadsSeen) {}

  private record Cost(Samples cpu, Samples heap) {}

  void measure() throws IOException, InterruptedException {
    pauses();
    idle();
    Cost base = cost(2000);
    Cost tenfold = cost(20_000);
    report.judge("CPU, 20,000 threads / 2,000", tenfold.cpu().over(base.cpu()), Target.atMost(10));
    report.judge(
        "heap, 20,000 threads / 2,000", tenfold.heap().over(base.heap()), Target.atMost(10));
  }

  /** The worst case: somebody watches all the time, and no stack stays valid. */
  private void pauses() throws IOException, InterruptedException {
    try (SafepointLog log = SafepointLog.create();
        Child host = start(POOLSCOPE, log.options(), 2000, "moving")) {
      Agent agent = host.awaitAgent();
      Duration window = plan.duration(20, 10);
      watch(agent, window, 2000);
      report.figure(
          "2,000 threads: paused in the first watch, %",
          Samples.of(100 * log.pausedNanos() / window.toNanos()));
      List<Double> percent = new ArrayList<>();
      for (int round = 0; round < plan.rounds(3, 1); round++) {
        double before = log.pausedNanos();
        watch(agent, window, 2000);
        if (log.pausedNanos() == before) {
          throw new IllegalStateException("no stack was read");
        }
        percent.add(100 * (log.pausedNanos() - before) / window.toNanos());
      }
      report.judge(
          "2,000 threads: time paused for stacks, %", new Samples(percent), Target.under(0.5));
    }
  }

  private void idle() throws IOException, InterruptedException {
    try (Child host = start(POOLSCOPE, List.of(), 500, "waiting")) {
      Agent agent = host.awaitAgent();
      Thread.sleep(plan.duration(30, 10).toMillis());
      List<Double> percent = new ArrayList<>();
      for (int round = 0; round < plan.rounds(3, 1); round++) {
        long before = host.ask(Questions.AGENT_CPU);
        Duration window = plan.duration(20, 10);
        Thread.sleep(window.toMillis());
        percent.add(100.0 * (host.ask(Questions.AGENT_CPU) - before) / window.toNanos());
      }
      watch(agent, Duration.ZERO, 500);
      report.judge("500 idle threads: percent of a core", new Samples(percent), Target.under(0.5));
    }
  }

  private Cost cost(int threads) throws IOException, InterruptedException {
    long bareHeap;
    try (Child bare = start(BARE, Plan.EXACT_HEAP, threads, "waiting")) {
      bareHeap = bare.ask(Questions.HEAP);
    }
    try (Child host = start(POOLSCOPE, Plan.EXACT_HEAP, threads, "waiting")) {
      Agent agent = host.awaitAgent();
      Duration window = plan.duration(20, 10);
      watch(agent, window, threads);
      long before = host.ask(Questions.AGENT_CPU);
      watch(agent, window, threads);
      Samples cpu = Samples.of(100.0 * (host.ask(Questions.AGENT_CPU) - before) / window.toNanos());
      Samples heap = Samples.of((host.ask(Questions.HEAP) - bareHeap) / 1e6);
      report.figure(threads + " threads, watched: percent of a core", cpu);
      report.figure(threads + " threads: MB of heap retained", heap);
      return new Cost(cpu, heap);
    }
  }

  /** Throws unless the agent has seen all threads by the end, and calls them healthy. */
  static void watch(Agent agent, Duration length, int threads)
      throws IOException, InterruptedException {
    for (long end = System.nanoTime() + length.toNanos();
        System.nanoTime() < end;
        Thread.sleep(1000)) {
      agent.get("/findings");
    }
    Seen seen = JSON.std.beanFrom(Seen.class, agent.get("/findings"));
    if (seen.threadsSeen() < threads || !seen.verdict().equals("healthy")) {
      throw new IllegalStateException("of " + threads + " healthy threads the agent says " + seen);
    }
  }

  /** The threads are older than the agent's first look, so that it sees no growth. */
  private Child start(Contender contender, List<String> options, int threads, String behaviour)
      throws IOException, InterruptedException {
    Child host = Child.start(plan.host(BARE, options, ThreadsHost.class, "" + threads, behaviour));
    host.awaitLine(Questions.READY);
    if (contender.isPoolscope()) {
      attach(plan, host);
    }
    return host;
  }

  static void attach(Plan plan, Child host) throws IOException, InterruptedException {
    try (Child tool =
        Child.start(
            List.of("-jar", plan.agentJar().toString(), "attach", "" + host.pid(), "port=0"))) {
      tool.awaitSuccess();
    }
  }
}
