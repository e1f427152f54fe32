package io.poolscope.it.harm;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import demo.Heap;
import demo.attach.StuckPool;
import demo.failures.FailedCharge;
import demo.harm.LateChoices;
import demo.harm.PoolChurn;
import demo.harm.ShortMain;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import io.poolscope.it.harness.Project;
import io.poolscope.it.harness.Required;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The host starts, chooses and ends as it does without the agent. */
class ProcessIT {
  @OnEveryJdk
  void theJvmExitsWithItsUsualStatusBeforeAnyScrape(Jvm jvm) {
    Exit returned = jvm.run(jvm.launch().program(ShortMain.class).command());

    assertThat(returned.status()).isZero();
    assertThat(returned.stdout()).isEqualTo("ready\n");
  }

  @OnEveryJdk
  void theJvmExitsWhenMainThrowsAfterAScrape(Jvm jvm) {
    Host host = jvm.launch().program(ShortMain.class, "throw").start();
    Ledger.allCompleted(1).awaitIn(host, "short");

    Exit threw = host.exit();

    assertThat(threw.status()).isEqualTo(1);
    assertThat(threw.stdout()).isEqualTo("ready\n");
    assertThat(threw.stderr()).contains("main failed");
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  void theJvmExitsWhenMainReturnsAfterAScrape(Jvm jvm) {
    Host host = jvm.launch().program(ShortMain.class).start();
    host.get("/stats");

    assertThat(host.exit().succeeded().stdout()).isEqualTo("ready\n");
  }

  @OnEveryJdk
  void childJvmsAndJdkToolsRunNormallyWithTheAgentInJavaToolOptions(Jvm jvm) {
    jvm.expectDegraded("is not available");
    Host first = jvm.launch().shared();
    String flag = "-javaagent:" + Project.JAR + "=port=" + URI.create(first.url()).getPort();
    List<Object> javap = List.of(jvm.jdk().tool("javap"), "java.lang.Runnable");

    Exit tool = jvm.spawn(javap, Map.of("JAVA_TOOL_OPTIONS", flag)).awaitExit().succeeded();
    Host second =
        jvm.launch()
            .withoutAgent()
            .environment("JAVA_TOOL_OPTIONS", flag)
            .program(ShortMain.class)
            .start();
    second.awaitListening();

    assertThat(tool.stdout()).isEqualTo(jvm.run(javap).stdout());
    assertThat(second.url()).isNotEqualTo(first.url());
    assertThat(second.get("/stats").texts("agent.degraded"))
        .anyMatch(sentence -> sentence.contains("port") || sentence.contains("Port"));
    assertThat(second.exit().succeeded().stdout()).isEqualTo("ready\n");
    assertThat(first.get("/stats").count("agent.pid")).isEqualTo(first.pid());
  }

  @OnEveryJdk
  void aLateChoiceOfLogManagerAndMBeanServerTakesEffect(Jvm jvm) {
    Host host = jvm.launch().shared();
    host.create(FailedCharge.class, "charges", false)
        .call("swallow", FailedCharge.Swallowing.SUBMIT);
    host.create(StuckPool.class, "stuck");
    host.create(Heap.class).call("collect");
    host.awaitAlarm("swallowed-exception", "charges");
    host.awaitTicks("stuck", 3);
    host.text("/");
    host.request("GET", "/metrics", "");

    Case choices = host.create(LateChoices.class);

    assertThat(choices.call("chooseLogging")).isEqualTo("true");
    assertThat(choices.call("chooseMBeanServer")).isEqualTo("true");
  }

  @OnBuildJdk
  void silentClientsExhaustNeitherThreadsNorDescriptors(Jvm jvm) throws IOException {
    Host host = jvm.launch().start();
    Path proc = Path.of("/proc", String.valueOf(host.pid()));
    Required.that(Files.isDirectory(proc), "There is no /proc to count threads and descriptors in");
    host.create(PoolChurn.class).call("churn", 5000);
    URI url = URI.create(host.url());
    byte[] manyRequests =
        "GET /stats HTTP/1.1\r\nHost: %s\r\n\r\n"
            .formatted(url.getAuthority())
            .repeat(100)
            .getBytes(UTF_8);
    List<Socket> clients = new ArrayList<>();
    try {
      for (int i = 0; i < 500; i++) {
        Socket client = new Socket(url.getHost(), url.getPort());
        clients.add(client);
        if (i % 25 == 0) {
          client.getOutputStream().write(manyRequests);
        }
      }

      assertThat(host.get("/health").text("status")).isEqualTo("ok");
      assertThat(entries(proc.resolve("task"))).as("threads").isLessThan(100);
      assertThat(entries(proc.resolve("fd"))).as("descriptors").isLessThan(200);
    } finally {
      for (Socket client : clients) {
        client.close();
      }
    }
  }

  private static long entries(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.count();
    }
  }
}
