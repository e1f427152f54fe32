package demo.bench.row;

import static demo.bench.jvm.Contender.BARE;
import static demo.bench.jvm.Contender.POOLSCOPE;
import static java.util.Objects.requireNonNull;

import demo.bench.figure.Report;
import demo.bench.jvm.Child;
import demo.bench.jvm.Contender;
import demo.bench.jvm.Http;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Requests a second of the Spring Boot service. In each round two fresh copies stay up and take
 * short turns under load. The route has no pause in it, so the rate is bound by CPU and whatever
 * the agent costs shows. There is no target, since two bare copies differ by as much.
 */
record ServiceRate(Plan plan, Report report) {
  private static final int CLIENTS = 4;
  private static final Duration TURN = Duration.ofMillis(50);
  private static final List<Contender> BOTH = List.of(BARE, POOLSCOPE);

  /** The CPU time is the whole process's, so it has what the agent does between turns too. */
  private record Figures(double perSecond, double cpuMicros) {}

  void measure() throws Exception {
    Map<Contender, List<Figures>> results =
        Map.of(BARE, new ArrayList<>(), POOLSCOPE, new ArrayList<>());
    ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
    try {
      for (int round = 0; round < plan.rounds(7, 1); round++) {
        round(clients, results);
      }
    } finally {
      clients.shutdownNow();
    }
    Rounds rate = new Rounds(results, round -> List.of(round.perSecond()));
    Rounds cpu = new Rounds(results, round -> List.of(round.cpuMicros()));
    rate.print(report, "requests a second");
    cpu.print(report, "microseconds of CPU a request");
    cpu.ratio(POOLSCOPE, BARE).ifPresent(r -> report.figure("CPU a request, poolscope / bare", r));
    rate.ratio(POOLSCOPE, BARE).ifPresent(r -> report.figure("requests, poolscope / bare", r));
  }

  private void round(ExecutorService clients, Map<Contender, List<Figures>> results)
      throws Exception {
    try (Child bare = Service.start(plan, plan.options(BARE, "port=0"));
        Child watched = Service.start(plan, plan.options(POOLSCOPE, "port=0"))) {
      Map<Contender, Shop> shops = Map.of(BARE, new Shop(bare), POOLSCOPE, new Shop(watched));
      Rounds.Turn turn = contender -> requireNonNull(shops.get(contender)).serve(clients);
      // On two cores the JIT needs most of a minute of a copy's load, which is two of both.
      Rounds.takeTurns(BOTH, passes(plan.duration(120, 8)), turn);
      shops.values().forEach(Shop::startCounting);
      Rounds.takeTurns(BOTH, passes(Duration.ofSeconds(plan.pick(30, 6))), turn);
      shops.forEach(
          (contender, shop) -> requireNonNull(results.get(contender)).add(shop.figures()));
      Service.requireCountedTasks(watched.awaitAgent());
    }
  }

  private static int passes(Duration length) {
    return (int) length.dividedBy(TURN.multipliedBy(BOTH.size()));
  }

  /** One copy of the service, and what it has answered. */
  private static final class Shop {
    private final Child process;
    private final String url;
    private long answered;
    private long servingNanos;
    private Duration cpuBefore = Duration.ZERO;

    Shop(Child process) throws InterruptedException {
      this.process = process;
      url = Service.awaitRoute(process);
    }

    void serve(ExecutorService clients) throws ExecutionException, InterruptedException {
      long start = System.nanoTime();
      Callable<Integer> client =
          () -> {
            int requests = 0;
            for (; System.nanoTime() - start < TURN.toNanos(); requests++) {
              Http.get(url);
            }
            return requests;
          };
      for (Future<Integer> result : clients.invokeAll(Collections.nCopies(CLIENTS, client))) {
        answered += result.get();
      }
      servingNanos += System.nanoTime() - start;
    }

    void startCounting() {
      answered = 0;
      servingNanos = 0;
      cpuBefore = process.cpuTime();
    }

    Figures figures() {
      return new Figures(
          answered * 1e9 / servingNanos,
          process.cpuTime().minus(cpuBefore).toNanos() / 1e3 / answered);
    }
  }
}
