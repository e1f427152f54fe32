package io.poolscope.it.kinds;

import static io.poolscope.it.harness.Mode.ATTACH;
import static io.poolscope.it.harness.Mode.PREMAIN;
import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Findings;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.Project;
import io.poolscope.it.harness.QuitDumps;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;

/** The Spring Boot service, healthy and with its faults. It starts early, since it takes long. */
@Order(1)
class ShopIT {
  static final Path JAR = Project.ROOT.resolve("test-apps/service/target/service.jar");

  private static final String REQUESTS = "http-nio-127.0.0.1-auto-1-exec";
  private static final Duration TWO_MINUTES_AND_MORE = Duration.ofMinutes(5);

  private static Launch shop(Jvm jvm, int rate, String faults) {
    return jvm.launch()
        .program(
            "-jar", JAR, "--shop.rate=" + rate, "--shop.faults=" + faults, "--shop.duration=15m")
        .readyWhen("^ready ");
  }

  /** The faults are on different pools, so one shop has them all. */
  private static Host faultyShop(Jvm jvm) {
    return shop(
            jvm,
            20,
            "slow-downstream,exhausted-connections,swallowed-exception,leaked-user,starved-pool")
        .start();
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  @Tag("soak")
  void raisesNoAlarmInTwoMinutesOfLoad(Jvm jvm) {
    Host host = shop(jvm, 10, "").longLived().start();
    // Reading the findings keeps the sampler at work, as an open dashboard does.
    Eventually.holds(
        TWO_MINUTES_AND_MORE,
        () -> {
          host.get("/findings");
          Json mail = host.get("/stats").only("pools", "name", "mailExecutor");
          assertThat(mail.count("tasks.completed")).isGreaterThanOrEqualTo(10 * 120);
        });

    assertThat(host.get("/findings?all=true").list("findings"))
        .allMatch(finding -> finding.text("severity").equals("info"));
    assertThat(QuitDumps.judgeThree(jvm, host).alarms()).isEmpty();
    Json stats = host.get("/stats");
    assertThat(stats.texts("agent.degraded")).isEmpty();
    assertThat(stats.only("pools", "name", REQUESTS).text("kind")).isEqualTo("tomcat");
    assertThat(host.pool("taskScheduler").list("taskTypes"))
        .extracting(type -> type.text("name"))
        .contains("OrderDao.purgeOldOrders", "AuditLog.reportViews");
  }

  @OnBuildJdk(modes = {PREMAIN, ATTACH})
  @Tag("soak")
  void eachFaultGivesItsOwnFindingAndNamesTheMethod(Jvm jvm) {
    Host host = faultyShop(jvm);
    awaitFinding(host, "starvation-deadlock", "invoiceExecutor", "InvoiceService.");
    awaitFinding(host, "threadlocal-leak", REQUESTS, "SignInFilter.signIn");
    awaitFinding(host, "backlog", "paymentExecutor", "\"remote-call\"", "PaymentGateway.charge");
    awaitFinding(host, "backlog", "orderExecutor", "\"db-connection\"", "OrderDao.save");
    awaitFinding(host, "swallowed-exception", "loyaltyExecutor", "LoyaltyService.awardPoints");
    host.assertQuiet("mailExecutor");

    Findings dumped = QuitDumps.judgeThree(jvm, host);
    assertThat(dumped.alarms())
        .as("%s", dumped)
        .map(
            found ->
                found.text("cause") + " " + found.text("evidence.frame").replaceFirst("\\(.*", ""))
        .containsExactlyInAnyOrder(
            "subtask demo.shop.InvoiceService.awaitRendering",
            "remote-call demo.shop.PaymentGateway.charge",
            "db-connection demo.shop.OrderDao.save");
  }

  private static void awaitFinding(Host host, String rule, String pool, String... words) {
    Eventually.holds(
        Duration.ofSeconds(90),
        () ->
            assertThat(host.alarms(pool))
                .filteredOn(finding -> finding.text("rule").equals(rule))
                .as("%s in %s", rule, pool)
                .anySatisfy(
                    finding ->
                        assertThat(
                                finding.at("cause")
                                    + finding.text("summary")
                                    + finding.text("advice"))
                            .contains(words)));
  }
}
