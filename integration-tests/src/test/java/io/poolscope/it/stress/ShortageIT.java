package io.poolscope.it.stress;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import demo.stress.DescriptorShortage;
import demo.stress.HeapShortage;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnEveryJdk;
import io.poolscope.it.harness.Required;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;

/** A shortage of heap or descriptors passes, and leaves nothing broken. */
class ShortageIT {
  private static final List<String> ROUTES =
      List.of("/stats", "/", "/findings", "/metrics", "/report", "/failures");

  @OnEveryJdk
  @Tag("soak")
  void countsAndAnswersAgainAfterTheHeapWasFull(Jvm jvm) {
    jvm.expectDegraded("ran out of heap", "had no heap");
    Host host = jvm.launch().fullSpeed().flags("-Xmx48m", "-XX:+UseG1GC").start();
    Case shortage = host.create(HeapShortage.class, "backlog");

    long completed =
        whileAsking(host, "filling", () -> shortage.count("workWithFullHeap", 1000, 4000));

    Ledger.allCompleted(completed).awaitIn(host, "backlog");
    host.awaitTicks("backlog", 2);
    long timed = host.pool("backlog").count("runTime.samples");
    Ledger.allCompleted(shortage.count("work", 20)).awaitIn(host, "backlog");
    host.awaitPool(
        "backlog", pool -> assertThat(pool.count("runTime.samples")).isGreaterThan(timed));
    ROUTES.forEach(route -> assertThat(host.text(route)).as(route).isNotBlank());
    assertThat(host.get("/stats").texts("agent.degraded")).as("what was lost").isNotEmpty();
  }

  @OnEveryJdk
  void theJdkIsWholeAfterTheFirstRequestFoundNoDescriptor(Jvm jvm) {
    Host host = withFewDescriptors(jvm).start();
    Case shortage = host.create(DescriptorShortage.class);

    whileAsking(host, "taking", () -> shortage.call("holdAll", 4000));

    assertWhole(host);
  }

  @OnEveryJdk
  void theAgentStartsOnceAShortageFromTheFirstMomentIsOver(Jvm jvm) {
    assertWhole(withFewDescriptors(jvm).program(DescriptorShortage.class, 3000).start());
  }

  private static void assertWhole(Host host) {
    assertThat(host.create(DescriptorShortage.class).count("useTheJdk")).isEqualTo(8);
    Ledger.allCompleted(3).awaitIn(host, "starved");
    host.awaitTicks("starved", 2);
    ROUTES.forEach(route -> assertThat(host.text(route)).as(route).isNotBlank());
  }

  private static Launch withFewDescriptors(Jvm jvm) {
    return jvm.launch().through(Required.program("sh"), "-c", "ulimit -n 128 && exec \"$@\"", "sh");
  }

  /** The agent's first requests come meanwhile. Each may fail, but none may pass for an answer. */
  private static <T> T whileAsking(Host host, String begun, Supplier<T> shortage) {
    CompletableFuture<T> over =
        CompletableFuture.supplyAsync(shortage, job -> new Thread(job).start());
    host.process().awaitStdout(begun);
    for (int i = 0; !over.isDone(); i++) {
      String route = ROUTES.get(i % ROUTES.size());
      host.requestIfAnswered(route)
          .filter(answer -> answer.statusCode() == 200)
          .ifPresent(answer -> assertWholeAnswer(route, answer));
      LockSupport.parkNanos(MILLISECONDS.toNanos(200));
    }
    return over.join();
  }

  private static void assertWholeAnswer(String route, HttpResponse<String> answer) {
    assertThat(answer.body()).as(route).isNotBlank();
    if (answer.body().startsWith("{")) {
      assertThat(Json.parse(answer.body()).node()).as(route).isNotEmpty();
    }
  }
}
