package demo.bench.row;

import static demo.bench.jvm.Contender.BARE;
import static demo.bench.jvm.Contender.POOLSCOPE;

import demo.bench.figure.Report;
import demo.bench.figure.Target;
import demo.bench.jvm.Agent;
import demo.bench.jvm.Child;
import demo.bench.jvm.Contender;
import demo.bench.jvm.Http;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Requests a second of the Spring Boot service. Two copies stay up and take short turns under load.
 * The route has no pause in it, so the rate is bound by CPU and whatever the agent costs shows.
 */
record ServiceRate(Plan plan, Report report) {
  private static final int CLIENTS = 4;
  private static final Duration TURN = Duration.ofMillis(500);

  void measure() throws Exception {
    ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
    try (Child bare = start(BARE);
        Child watched = start(POOLSCOPE)) {
      String bareUrl = bare.awaitLine("ready");
      String watchedUrl = watched.awaitLine("ready");
      Rounds.Measurement<Double> turn =
          contender -> rate(clients, (contender == BARE ? bareUrl : watchedUrl) + "/products/1");

      List<Contender> both = List.of(BARE, POOLSCOPE);
      int warmUpRounds = (int) plan.duration(45, 8).dividedBy(TURN.multipliedBy(both.size()));
      Rounds.interleave(both, warmUpRounds, turn);
      Rounds rate = Rounds.measure(both, plan.rounds(24, 6), turn);

      requireCountedTasks(watched.awaitAgent());
      rate.print(report, "requests a second");
      rate.ratio(POOLSCOPE, BARE)
          .ifPresent(r -> report.judge("requests, poolscope / bare", r, Target.atLeast(0.98)));
    } finally {
      clients.shutdownNow();
    }
  }

  private Child start(Contender contender) throws IOException {
    List<String> arguments = plan.options(contender, "port=0");
    arguments.addAll(0, List.of("-Xms512m", "-Xmx512m"));
    String jar = plan.root().resolve("test-apps/service/target/service.jar").toString();
    arguments.addAll(List.of("-jar", jar, "--shop.rate=0", "--shop.duration=1h"));
    return Child.start(arguments);
  }

  private static double rate(ExecutorService clients, String url)
      throws ExecutionException, InterruptedException {
    long start = System.nanoTime();
    Callable<Integer> client =
        () -> {
          int answered = 0;
          for (; System.nanoTime() - start < TURN.toNanos(); answered++) {
            Http.get(url);
          }
          return answered;
        };
    int answered = 0;
    for (Future<Integer> result : clients.invokeAll(Collections.nCopies(CLIENTS, client))) {
      answered += result.get();
    }
    return answered * 1e9 / (System.nanoTime() - start);
  }

  private static void requireCountedTasks(Agent agent) throws IOException {
    List<Agent.Pool> pools = agent.stats().pools();
    for (String name : List.of("http-nio", "auditExecutor")) {
      if (pools.stream().noneMatch(p -> p.name().startsWith(name) && p.tasks().completed() > 0)) {
        throw new IllegalStateException("the agent counted no task in the pool " + name);
      }
    }
  }
}
