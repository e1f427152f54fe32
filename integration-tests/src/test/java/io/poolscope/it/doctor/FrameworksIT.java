package io.poolscope.it.doctor;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.it.harness.Findings;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnJdk;
import io.poolscope.it.harness.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Order;

/**
 * Whole services: healthy under light load, and then in an incident. In attach mode the agent comes
 * anew for each.
 */
@Order(1)
class FrameworksIT {
  private static final String HANDLERS = "tomcat-handler";
  private static final String WORKERS = "executor-thread";

  private record Service(Jvm jvm, Host host, String port) {
    static Service start(Jvm jvm, Launch launch, String readyLine) {
      Host host = launch.flags("-Xmx300m").readyWhen(readyLine).attachLate().longLived().start();
      return new Service(jvm, host, host.process().awaitStdout(readyLine).group(1));
    }

    void isHealthy(String path, int callers, String row) {
      try (HttpLoad load = new HttpLoad(port, path, callers)) {
        load.awaitAnswers(callers);
        host.attachIfAbsent();
        host.await("/stats", stats -> assertThat(stats.toString()).contains("\"" + row + "\""));
        host.assertQuiet(row);
        host.awaitVerdict("healthy");
        assertThat(Findings.everIn(host).alarms()).isEmpty();
      }
    }

    void during(String path, int callers, Runnable checks) {
      if (jvm.mode() == ATTACH) {
        host.detach();
      }
      try (HttpLoad load = new HttpLoad(port, path, callers)) {
        load.awaitAnswers(1);
        host.attachIfAbsent();
        checks.run();
      }
    }

    Json names(String rule, String row, String cause, String... inSummary) {
      return host.awaitAlarm(
          rule,
          row,
          alarm -> {
            assertThat(alarm.text("cause")).isEqualTo(cause);
            assertThat(alarm.text("summary")).contains(inSummary);
          });
    }
  }

  private static Launch launch(Jvm jvm, String program) {
    Path built = Project.ROOT.resolve("test-apps/frameworks/target");
    return jvm.launch()
        .classPath(built.resolve("classes"), built.resolve("lib/*"))
        .program("demo.frameworks." + program);
  }

  @OnJdk(
      value = {21, 25},
      modes = {PREMAIN, ATTACH})
  void springBootOnVirtualThreads(Jvm jvm) {
    Service shop =
        Service.start(
            jvm,
            launch(jvm, "VirtualShop").flags("-Djdk.virtualThreadScheduler.parallelism=2"),
            "^ready on (\\d+)");
    Host host = shop.host();
    shop.isHealthy("/orders?millis=200", 4, HANDLERS);
    shop.during(
        "/orders?millis=100",
        118,
        () -> {
          Json alarm = shop.names("backlog", HANDLERS, "db-connection", "VirtualShop.orders(");
          assertThat(alarm.text("advice")).contains("spring.datasource.hikari.maximum-pool-size");
          assertThat(host.get("/stats").only("threadGroups", "name", HANDLERS).flag("virtual"))
              .isTrue();
        });
    host.awaitVerdict("healthy");
    shop.during(
        "/cart?millis=1000",
        20,
        () -> {
          if (jvm.jdk().release() >= 24) {
            host.awaitTicks("carriers", 12);
            host.awaitVerdict("healthy");
            assertThat(Findings.everIn(host).alarms("carriers")).isEmpty();
            return;
          }
          Json alarm =
              shop.names(
                  "pinned-carriers",
                  "carriers",
                  "remote-call",
                  "2 of 2 carriers",
                  "Warehouse.ask(",
                  "monitor of demo.frameworks.VirtualShop.checkOut(");
          assertThat(alarm.text("severity")).isEqualTo("critical");
          assertThat(alarm.text("advice")).contains("ReentrantLock", "JDK 24");
          host.awaitPool(
              "carriers",
              pool -> {
                assertThat(pool.count("threads.blocked")).isEqualTo(2);
                assertThat(pool.count("queue.size")).isPositive();
              });
        });
  }

  @OnJdk(
      value = 21,
      modes = {PREMAIN, ATTACH})
  void webFlux(Jvm jvm) {
    Service shop = Service.start(jvm, launch(jvm, "FluxShop"), "^ready on (\\d+)");
    shop.isHealthy("/offloaded?millis=200", 4, "boundedElastic");
    String loops = shop.host().get("/stats").only("pools", "kind", "event-loop").text("name");
    assertThat(loops).startsWith("reactor-http");
    shop.during(
        "/blocking?millis=3000",
        2,
        () ->
            assertThat(
                    shop.names("blocked-event-loop", loops, "remote-call", "FluxShop.blocking(")
                        .text("advice"))
                .contains("Schedulers.boundedElastic()"));
  }

  @OnBuildJdk(modes = ATTACH)
  void grpcWithItsShadedNetty(Jvm jvm) {
    Host host = launch(jvm, "GrpcShop").start();
    host.await(
        "/findings",
        all ->
            assertThat(new Findings(all).ofRule("blocked-event-loop"))
                .anySatisfy(
                    alarm -> {
                      assertThat(alarm.text("pool")).startsWith("grpc-");
                      assertThat(alarm.text("summary")).contains("GrpcShop.stock(");
                      assertThat(alarm.text("advice")).contains("directExecutor()");
                    }));
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  void quarkus(Jvm jvm) {
    Service shop =
        Service.start(
            jvm,
            jvm.launch().program("-jar", Project.quarkusApp().resolve("quarkus-run.jar")),
            "Listening on: http://127.0.0.1:(\\d+)");
    Host host = shop.host();
    shop.isHealthy("/stock?millis=100", 3, WORKERS);
    assertThat(host.pool(WORKERS).text("kind")).isEqualTo("jboss-threads");
    assertThat(host.pool("vert.x-eventloop-thread").text("kind")).isEqualTo("event-loop");
    shop.during(
        "/stock?millis=1000",
        40,
        () -> {
          assertThat(shop.names("backlog", WORKERS, "sleep", "ShopResource.stock(").text("advice"))
              .contains("quarkus.thread-pool.max-threads");
          jvm.poolscope("resize", host.pid(), WORKERS, "--max", 64).succeeded();
          host.awaitPool(
              WORKERS,
              pool -> {
                assertThat(pool.count("threads.size")).isGreaterThan(32);
                assertThat(pool.count("queue.size")).isZero();
              });
        });
    shop.during(
        "/price?millis=1000",
        1,
        () ->
            assertThat(
                    shop.names(
                            "blocked-event-loop",
                            "vert.x-eventloop-thread",
                            "sleep",
                            "ShopResource.price(")
                        .text("advice"))
                .contains("@Blocking"));
  }
}
