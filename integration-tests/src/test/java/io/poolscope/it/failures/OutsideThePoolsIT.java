package io.poolscope.it.failures;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import demo.Heap;
import demo.failures.OutsideThePools;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Findings;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnEveryJdk;
import java.util.List;

/** Failures on threads that are in no pool. */
class OutsideThePoolsIT {
  @OnEveryJdk(modes = {PREMAIN, ATTACH})
  void aFutureWithAThreadOfItsOwnIsSwallowedAndADeadThreadIsNamed(Jvm jvm) {
    Host host =
        jvm.launch()
            .flags("-XX:ActiveProcessorCount=2")
            .libraries("spring-core", "spring-jcl")
            .start();
    Case plain = host.create(OutsideThePools.class);
    plain.call("killListener", "listener");
    plain.call("runAsync", true);
    plain.call("runAsync", false);
    plain.call("onSpringsSimpleExecutor", "simple");
    plain.call("killTimer", "flusher");
    Case heap = host.create(Heap.class);

    String async =
        jvm.jdk().release() < 25 ? "CompletableFuture" : "ForkJoinPool.commonPool-worker";
    for (String row : List.of(async, "simple")) {
      Eventually.holds(
          () -> {
            heap.call("collect");
            assertThat(Findings.everIn(host).openAlarm("swallowed-exception", row).text("summary"))
                .contains("Charge.java:", "nobody read 1 failure");
          });
    }
    assertThat(host.get("/failures").only("failures", "pool", async).count("count")).isEqualTo(2);
    assertThat(host.awaitAlarm("thread-died", "flusher").text("summary"))
        .contains("IllegalStateException", "Charge.java:", "timer");
    assertThat(host.awaitAlarm("thread-died", "listener").text("summary"))
        .contains("Charge.java:", "No thread has taken its place");
    assertThat(host.get("/failures").only("failures", "pool", "listener").count("endedThreads"))
        .isOne();
    assertThat(host.process().stdout()).contains("handled in listener");
  }
}
