package io.poolscope.it.kinds;

import static io.poolscope.it.harness.Mode.ATTACH;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import demo.kinds.Client;
import demo.kinds.IsolatedTomcatPool;
import demo.kinds.TomcatPool;
import demo.kinds.TomcatServer;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnEveryJdk;
import io.poolscope.it.harness.Project;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

class TomcatIT {
  private static final String REQUESTS = "http-nio-127.0.0.1-auto-1-exec";

  @OnEveryJdk
  void countsOnceInTheSubclassOfTheJdksPool(Jvm jvm) {
    counts(jvm, "tomcat-9.0.50");
  }

  @OnEveryJdk
  void countsInTomcat9(Jvm jvm) {
    counts(jvm, "tomcat-embed-core");
  }

  @OnBuildJdk(modes = ATTACH)
  void countsInTomcat10(Jvm jvm) {
    counts(jvm, "tomcat-10");
  }

  @OnBuildJdk
  void countsInTomcat11(Jvm jvm) {
    counts(jvm, "tomcat-11");
  }

  @OnEveryJdk
  void countsUnderALoaderThatDelegatesOnlyTheJavaPackages(Jvm jvm) {
    Host host = jvm.launch().libraries("tomcat-embed-core").start();
    host.create(IsolatedTomcatPool.class).call("run", "isolated", 100);
    Ledger.allCompleted(100).awaitIn(host, "isolated");
    assertThat(host.get("/stats").texts("agent.degraded")).isEmpty();
  }

  private static void counts(Jvm jvm, String library) {
    Host host = jvm.launch().libraries(library).attachLate().start();
    Case wide = host.create(TomcatPool.class, "wide", 2, 4, 100_000);
    Case full = host.create(TomcatPool.class, "full", 1, 1, 5);
    host.attachIfAbsent();

    wide.call("run", 5000);
    Json pool = Ledger.allCompleted(5000).awaitIn(host, "wide");
    assertThat(pool.text("kind")).isEqualTo("tomcat");
    assertThat(pool.count("threads.ceiling")).isEqualTo(4);
    assertThat(pool.text("settings.rejection")).isEqualTo("abort");
    assertThat(pool.count("queueWait.samples")).isPositive();

    full.call("hold", 1);
    assertThat(full.count("loseTheRace")).isZero();
    assertThat(full.count("offer", 7)).isEqualTo(3);
    full.call("release");
    full.call("fail");
    new Ledger(10, 7, 1, 3, 0).awaitIn(host, "full");

    full.call("renewThreads");
    full.call("run", 1);
    host.awaitPool("full", now -> assertThat(now.count("threads.ended")).isEqualTo(2));
    new Ledger(11, 8, 1, 3, 0).awaitIn(host, "full");
    assertThat(host.get("/stats").texts("agent.degraded")).isEmpty();
  }

  @OnBuildJdk(modes = ATTACH)
  void resizesTomcat9UnderLoadWithNoFailedRequest(Jvm jvm) throws Exception {
    resizes(jvm.launch().libraries("tomcat-embed-core", "tomcat-annotations-api"));
  }

  @OnBuildJdk
  void resizesTomcat11UnderLoadWithNoFailedRequest(Jvm jvm) throws Exception {
    resizes(jvm.launch().libraries("tomcat-11", "tomcat-jakarta-annotations"));
  }

  private static void resizes(Launch launch) throws Exception {
    Host host = launch.attachLate().start();
    Client client = new Client((int) host.create(TomcatServer.class).count("port"), 200);
    client.start(6);
    try {
      host.attachIfAbsent();
      host.awaitPool(REQUESTS, now -> assertThat(now.count("tasks.completed")).isPositive());
      for (int size : new int[] {2, 16, 3}) {
        host.patch("/pools/" + REQUESTS, "{\"core\": %d, \"max\": %d}".formatted(size, size));
        client.await(60);
        host.awaitPool(REQUESTS, now -> assertThat(now.count("threads.size")).isEqualTo(size));
      }
      HttpResponse<String> policy =
          host.requestWithToken("PATCH", "/pools/" + REQUESTS, "{\"rejection\": \"discard\"}");
      assertThat(policy.statusCode()).isEqualTo(409);
      assertThat(policy.body()).contains("connection");
    } finally {
      assertThat(client.stop()).as("failed requests").isZero();
    }
    assertThat(host.pool(REQUESTS).count("tasks.rejected")).isZero();
  }

  @OnBuildJdk
  @Tag("soak")
  void worksFromACopyOfTheJarInAnEmptyFolder(Jvm jvm) throws Exception {
    Path jar = Files.createDirectory(jvm.folder().resolve("empty")).resolve("poolscope.jar");
    Files.copy(Project.JAR, jar);
    Host host =
        jvm.launch().libraries("tomcat-10", "tomcat-jakarta-annotations").agentJar(jar).start();
    new Client((int) host.create(TomcatServer.class).count("port"), 200).send(20);
    List<Object> tool = List.of(jvm.jdk().tool("java"), "-XX:TieredStopAtLevel=1", "-jar", jar);

    assertThat(run(jvm, tool, "stats", host.pid())).contains(REQUESTS);
    run(jvm, tool, "doctor", host.pid(), "--watch", "1s", "--fail-on", "warning");
    run(jvm, tool, "resize", host.pid(), REQUESTS, "--max", "50");
    assertThat(host.pool(REQUESTS).count("settings.max")).isEqualTo(50);
    run(jvm, tool, "report", host.pid(), "-o", "report.html");
    assertThat(jvm.folder().resolve("report.html")).content(UTF_8).contains(REQUESTS);
    assertThat(host.get("/stats").texts("agent.degraded")).isEmpty();
    try (Stream<Path> files = Files.list(jar.getParent())) {
      assertThat(files).containsExactly(jar);
    }
  }

  private static String run(Jvm jvm, List<Object> tool, Object... args) {
    return jvm.run(Stream.concat(tool.stream(), Stream.of(args)).toList()).succeeded().stdout();
  }
}
