package io.poolscope.it.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import demo.doctor.Outage;
import demo.threads.CrossedLocks;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.OnJdk;
import io.poolscope.it.harness.Required;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;

/** What is left of an incident once it is over, and once the JVM is. */
@Order(1)
class IncidentsIT {
  private static final String POOL = "payments";

  @OnBuildJdk
  @Tag("soak")
  void twoIncidentsInOnePoolAreListedAtTheirPeaksAfterAKill(Jvm jvm) throws IOException {
    twoIncidents(jvm, 1);
  }

  /** Past the time in which a finding counts as having come back. */
  @OnJdk({8, 25})
  @Tag("soak")
  void soAreTwoThatAreMinutesApart(Jvm jvm) throws IOException {
    twoIncidents(jvm, 125);
  }

  private static void twoIncidents(Jvm jvm, int secondsApart) throws IOException {
    Path folder = jvm.folder().resolve("new/incidents");
    Host host = jvm.launch().option("incident-dir", folder).longLived().start();
    Case outage = host.create(Outage.class, POOL);
    backUp(host, outage, 300);
    outage.call("slowTo", 1);
    host.process()
        .awaitStderr(
            "incident resolved after .*: CRITICAL backlog in payments.* At its worst: .*keeps growing");
    host.awaitVerdict("healthy");

    assertThat(jvm.poolscope("doctor", host.pid(), "--watch", "1s").succeeded().stdout())
        .startsWith("Healthy: nothing is wrong now; an incident ended ")
        .contains("CRITICAL backlog in payments, cause remote-call");
    assertThat(jvm.poolscope("top", host.pid()).stdout()).contains("Earlier: an incident ended");
    for (int left = secondsApart; left > 0; left -= 25) {
      host.awaitTicks(POOL, Math.min(25, left));
    }
    backUp(host, outage, 250);
    assertThat(backlogs(jvm.poolscope("incidents", host.pid(), "--json"))).hasSize(2);
    Eventually.holds(
        () ->
            assertThat(backlogs(jvm.poolscope("incidents", folder, "--json")))
                .hasSize(2)
                .allMatch(incident -> incident.count("evidence.queued") >= 250));
    assertThat(
            host.process()
                .stderr()
                .lines()
                .filter(
                    line ->
                        line.contains("incident opened: ")
                            && line.contains(" backlog in payments")))
        .hasSize(2);
    host.process().close();

    List<Json> incidents = backlogs(jvm.poolscope("incidents", folder, "--json"));
    assertThat(incidents).map(incident -> incident.isNull("resolved")).containsExactly(true, false);
    assertThat(incidents.get(1).count("evidence.queued")).isGreaterThanOrEqualTo(300);
    assertThat(incidents)
        .allSatisfy(
            incident -> {
              assertThat(incident.text("severity")).isEqualTo("critical");
              assertThat(incident.list("peak.chain").get(0).texts("stack"))
                  .anyMatch(frame -> frame.contains("Outage.chargeCard("));
            });
    assertThat(jvm.poolscope("incidents", folder).stdout())
        .contains("still open when last saved", "Report: " + folder);
    eachFileIsAPrivateReport(jvm, folder, incidents.get(0).text("report"));
  }

  private static void backUp(Host host, Case outage, int queued) {
    outage.call("slowTo", 1000);
    host.awaitAlarm(
        "backlog",
        POOL,
        found -> assertThat(found.count("peak.evidence.queued")).isGreaterThanOrEqualTo(queued));
  }

  private static List<Json> backlogs(Exit listing) {
    return listing.succeeded().json().where("incidents", "rule", "backlog");
  }

  private static void eachFileIsAPrivateReport(Jvm jvm, Path folder, String latest)
      throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.list(folder)) {
      files = all.filter(Files::isRegularFile).sorted().toList();
    }
    for (Path file : files) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
      assertThat(
              Json.parse(Files.readString(file)).only("pools", "name", POOL).list("history.queued"))
          .hasSizeGreaterThan(5);
    }
    Exit open = jvm.poolscope("doctor", latest);
    assertThat(open.status()).isOne();
    assertThat(open.stdout())
        .startsWith("CRITICAL backlog in payments")
        .contains("Resolved by then");
    Path ended =
        files.stream()
            .filter(file -> file.toString().matches(".*backlog.*-ended.json"))
            .findFirst()
            .orElseThrow();
    assertThat(jvm.poolscope("doctor", ended).succeeded().stdout())
        .contains("CRITICAL backlog in payments, from ", "at demo.Peer.ask(");
    jvm.poolscope("report", latest, "-o", "incident.html").succeeded();
    assertThat(jvm.folder().resolve("incident.html"))
        .content()
        .startsWith("<!doctype html>")
        .contains("Outage.chargeCard(");
  }

  @OnBuildJdk
  @Tag("soak")
  void aFullDiskShowsAsDegradedAndIsWrittenOnceItHasRoom(Jvm jvm) {
    Path folder = jvm.folder().resolve("incidents");
    Object prlimit = Required.program("prlimit");
    Host host =
        jvm.launch()
            .through(prlimit, "--fsize=2000:unlimited")
            .flags("-XX:-UsePerfData")
            .option("incident-dir", folder)
            .start();
    host.create(CrossedLocks.class, "transfers", true).call("monitors");
    host.await(
        "/stats",
        stats ->
            assertThat(stats.texts("agent.degraded"))
                .singleElement()
                .asString()
                .contains("incident-dir", "cannot be written", "File too large"));
    assertThat(folder.toFile().list()).noneMatch(name -> name.endsWith(".json"));

    jvm.run(List.of(prlimit, "--pid", host.pid(), "--fsize=unlimited")).succeeded();

    host.await("/stats", stats -> assertThat(stats.texts("agent.degraded")).isEmpty());
    assertThat(jvm.poolscope("incidents", folder).stdout())
        .startsWith("CRITICAL deadlock in transfers");
  }
}
