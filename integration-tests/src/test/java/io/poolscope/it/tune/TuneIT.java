package io.poolscope.it.tune;

import static org.assertj.core.api.Assertions.assertThat;

import demo.control.PacedCalls;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Child;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Mode;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnJdk;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;

/** Real pools, tuned by the command, the routes and the configuration. */
@Order(2) // It mostly waits, so it starts early.
class TuneIT {
  private static final int ROOMY = 1000;
  private static final String UP_TO_32 = "{\"maxThreads\": 32, \"waitP95Millis\": 500}";

  /** Its load keeps five threads busy. */
  private static Case tooSmall(Host host, String name, int peerWorkers) {
    Case pool = host.create(PacedCalls.InPool.class, name, 2, 25, 200, peerWorkers);
    host.awaitTicks(name, 2);
    return pool;
  }

  private static Child startTuning(Jvm jvm, Host host, String pool) {
    return jvm.spawn(
        Jvm.poolscopeCommand(
            jvm.jdk(), "tune", host.pid(), pool, "--max-threads", 32, "--wait-p95", "500ms"),
        Map.of());
  }

  private static void awaitStep(Case pool) {
    Eventually.holds(() -> assertThat(pool.call("sizes")).isNotEqualTo("2/2"));
  }

  private static Json awaitEnd(Host host, String pool) {
    return host.await(
        "/pools/" + pool + "/tuning", now -> assertThat(now.text("state")).isNotEqualTo("running"));
  }

  @OnJdk(value = {8, 17, 25})
  void curesOnePoolAndRestoresAnotherBehindAHiddenLimit(Jvm jvm) throws IOException {
    Path audit = jvm.folder().resolve("audit.jsonl");
    Host host = jvm.launch().option("audit-file", audit).longLived().start();
    Case mail = tooSmall(host, "mail", ROOMY);
    Case billing = tooSmall(host, "billing", 2);
    Child curing = startTuning(jvm, host, "mail");
    Exit declined = startTuning(jvm, host, "billing").awaitExit();

    assertThat(declined.status()).as(declined.stdout()).isOne();
    assertThat(declined.stdout())
        .contains("step back to 2", "billing is as it was", "More than 2 threads do not help");
    assertThat(billing.call("sizes")).isEqualTo("2/2");
    host.await(
        "/pools/billing/advice",
        advice -> {
          assertThat(advice.isNull("recommended")).isTrue();
          assertThat(advice.text("reason")).contains("as a trial has shown");
        });
    host.awaitAlarm(
        "backlog",
        "billing",
        found -> assertThat(found.text("advice")).contains("as a trial has shown"));

    Exit cured = curing.awaitExit().succeeded();
    long size = host.pool("mail").count("settings.max");
    assertThat(size).as(cured.stdout()).isBetween(6L, 8L);
    assertThat(cured.stdout())
        .contains(
            "P95 WAIT",
            "grow to 4",
            "- match: 'mail'\n    core: %d\n    max: %<d\n".formatted(size));
    List<Json> changes = host.get("/changes").where("changes", "pool", "mail");
    assertThat(changes)
        .allMatch(
            change ->
                change.text("source").equals("tune") && change.text("operator").equals("local"));
    assertThat(Files.readAllLines(audit)).hasSize(host.get("/changes").list("changes").size());
    Json kept = changes.get(changes.size() - 1);
    assertThat(kept.isNull("expires")).isTrue();

    jvm.poolscope("revert", host.pid(), kept.count("id")).succeeded();
    assertThat(mail.call("sizes")).isEqualTo("2/2");
  }

  @OnBuildJdk
  @Tag("soak")
  void aCommandThatIsKilledLeavesThePoolAsItWas(Jvm jvm) {
    Host host = jvm.launch().start();
    Case mail = tooSmall(host, "mail", ROOMY);
    Case sms = tooSmall(host, "sms", ROOMY);
    Child killed = startTuning(jvm, host, "mail");
    Child interrupted = startTuning(jvm, host, "sms");

    killed.awaitStdout("grow to");
    killed.close();
    interrupted.awaitStdout("grow to");
    interrupted.terminate();

    assertThat(interrupted.awaitExit().stderr()).contains("Stopped, and sms is as it was");
    assertThat(sms.call("sizes")).isEqualTo("2/2");
    assertThat(awaitEnd(host, "mail").text("summary")).contains("not been heard from");
    assertThat(mail.call("sizes")).isEqualTo("2/2");
  }

  @OnBuildJdk(modes = Mode.ATTACH)
  @Tag("soak")
  void givesWayToAPersonAndToTheApplicationAndEndsWithADetach(Jvm jvm) {
    Host host = jvm.launch().start();
    Case mail = tooSmall(host, "mail", ROOMY);
    Case sms = tooSmall(host, "sms", ROOMY);
    host.requestWithToken("POST", "/pools/mail/tuning", UP_TO_32);
    assertThat(host.requestWithToken("POST", "/pools/mail/tuning", UP_TO_32).body())
        .contains("being tuned already");
    awaitStep(mail);
    host.patch("/pools/mail", "{\"core\": 3, \"max\": 3}");
    assertThat(awaitEnd(host, "mail").text("state")).isEqualTo("stopped");
    assertThat(mail.call("sizes")).isEqualTo("3/3");

    host.requestWithToken("POST", "/pools/sms/tuning", UP_TO_32);
    awaitStep(sms);
    sms.call("setMax", 50);
    assertThat(awaitEnd(host, "sms").text("state")).isEqualTo("stopped");
    assertThat(sms.call("sizes")).isEqualTo("2/50");

    host.requestWithToken("POST", "/pools/sms/tuning", UP_TO_32);
    Eventually.holds(() -> assertThat(sms.call("sizes")).isNotEqualTo("2/50"));
    host.detach();
    assertThat(sms.call("sizes")).isEqualTo("2/50");
  }

  @OnBuildJdk
  @Tag("soak")
  void refusesWithTheCauseAndChangesNothingWithoutTraffic(Jvm jvm) {
    Host host = jvm.launch().start();
    host.create(PacedCalls.InPool.class, "ordered", 1, 25, 200, ROOMY);
    host.create(PacedCalls.InPool.class, "idle", 8, 0, 200, ROOMY);
    host.awaitTicks("ordered", 1);

    assertThat(host.request("POST", "/pools/idle/tuning", UP_TO_32).statusCode()).isEqualTo(401);
    assertThat(host.request("GET", "/pools/idle/tuning", "").statusCode()).isEqualTo(404);
    assertRefused(host, "ordered", "{\"maxThreads\": 8, \"force\": true}", 409, "single thread");
    assertRefused(host, "none", UP_TO_32, 404, "No pool named");
    assertRefused(host, "idle", "{}", 400, "Give maxThreads");
    assertRefused(host, "idle", "{\"maxThreads\": 4, \"minThreads\": 5}", 400, "not 5");
    assertRefused(host, "idle", "{\"maxThreads\": 4, \"wait\": 5}", 400, "Unknown field");

    Exit idle = jvm.poolscope("tune", host.pid(), "idle", "--max-threads", 16, "--json");
    assertThat(idle.status()).isOne();
    assertThat(Json.parse(idle.stdout()).text("summary")).contains("too little traffic");
    assertThat(host.get("/changes").list("changes")).isEmpty();

    Host locked = jvm.launch().option("control", "off").start();
    tooSmall(locked, "mail", ROOMY);
    assertRefused(locked, "mail", UP_TO_32, 403, "Control is off");
  }

  private static void assertRefused(Host host, String pool, String body, int status, String words) {
    HttpResponse<String> answer = host.requestWithToken("POST", "/pools/" + pool + "/tuning", body);
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(status);
    assertThat(answer.body()).contains(words);
  }

  @OnBuildJdk
  @Tag("soak")
  void keepsItsSizeWhenTheTimeToFollowIsUp(Jvm jvm) {
    Host host = jvm.launch().start();
    Case mail = tooSmall(host, "mail", ROOMY);
    host.requestWithToken("POST", "/pools/mail/tuning", "{\"maxThreads\": 4, \"forSeconds\": 30}");

    assertThat(awaitEnd(host, "mail").text("state")).isEqualTo("not-met");
    assertThat(mail.call("sizes")).isEqualTo("4/4");
    assertThat(host.get("/changes").list("changes"))
        .noneMatch(change -> !change.isNull("expires") && change.isNull("undoneBy"));
  }

  @OnBuildJdk
  @Tag("soak")
  void theConfigurationTunesUntilAPersonStepsInAndAgainOnceThatIsUndone(Jvm jvm)
      throws IOException {
    jvm.expectDegraded("mail is no longer tuned");
    Path config = jvm.folder().resolve("poolscope.yaml");
    Files.writeString(
        config, "pools: [{match: mail, keep-alive: 9s, tune: {max-threads: 4, wait-p95: 1s}}]");
    Host host = jvm.launch().option("config", config).longLived().start();
    Case mail = tooSmall(host, "mail", ROOMY);
    Json first =
        host.await(
            "/pools/mail/tuning",
            now -> assertThat(now.where("steps", "decision", "keep")).isNotEmpty());
    assertThat(first.text("operator")).isEqualTo("config");
    assertThat(mail.call("sizes")).isEqualTo("4/4");

    Json change = host.patch("/pools/mail", "{\"core\": 3, \"max\": 3}");
    host.await(
        "/stats",
        stats -> assertThat(stats.texts("agent.degraded").toString()).contains("no longer tuned"));
    assertThat(mail.call("sizes")).isEqualTo("3/3");

    host.requestWithToken("POST", "/changes/" + change.count("id") + "/revert", "");
    host.await("/pools/mail/tuning", now -> assertThat(now.text("state")).isEqualTo("running"));

    Files.writeString(config, "{}");
    Eventually.holds(() -> assertThat(mail.call("sizes")).isEqualTo("2/2"));
  }
}
