package io.poolscope.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.model.Finding;
import io.poolscope.model.Severity;
import io.poolscope.output.incident.IncidentLog;
import io.poolscope.output.incident.IncidentReports;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IncidentsTest {
  private final FakeJvm jvm = new FakeJvm();

  /** Finishes 40 tasks a second. */
  private final FakePool pool = jvm.pool("orders", 4);

  private final List<String> lines = new ArrayList<>();
  private final List<String> files = new ArrayList<>();
  private final IncidentLog log = new IncidentLog(lines::add);
  private final IncidentReports reports = new IncidentReports("jvm");

  private void pass(int seconds, int arrivals) {
    pool.arrivals = arrivals;
    for (int i = 0; i < seconds; i++) {
      jvm.pass(1);
      log.follow(jvm.diagnosis.findings(true), jvm.snapshot.observedMillis);
      Optional.ofNullable(reports.due(jvm.diagnosis.findings(true), jvm.snapshot, false))
          .ifPresent(files::add);
    }
  }

  private List<Finding> incidents() {
    return jvm.diagnosis.findings(true).stream().filter(Finding::isIncident).toList();
  }

  @Test
  void twoIncidentsInOnePoolAreBothKeptAtTheirPeaks() {
    pass(20, 100);
    pass(300, 10);
    pass(30, 140);
    pass(300, 10);

    assertThat(incidents())
        .extracting(incident -> incident.evidence.get("queued"))
        .containsExactly(3000, 1200);
    assertThat(incidents())
        .allSatisfy(
            incident -> {
              assertThat(incident.severity).isEqualTo(Severity.CRITICAL);
              assertThat(incident.summary).contains("keeps growing");
              assertThat(incident.peak.timeMillis)
                  .isBetween(incident.sinceMillis, incident.lastSeenMillis);
              assertThat(incident.resolvedMillis).isGreaterThanOrEqualTo(incident.lastSeenMillis);
            });
    assertThat(lines).hasSize(4);
    assertThat(lines.get(0))
        .startsWith("incident opened: CRITICAL backlog in orders, cause sleep.");
    assertThat(lines.get(1)).startsWith("incident resolved after ").contains("1,200 tasks queued");
    assertThat(files.stream().distinct().map(name -> name.replaceFirst(".*-", "")))
        .containsExactly(
            "opened.json", "worst.json", "ended.json", "opened.json", "worst.json", "ended.json");
  }

  @Test
  void anOpenFindingShowsTheLatestAndItsPeakTheWorst() {
    pass(20, 100);
    pass(10, 10);

    Finding open = incidents().get(0);
    assertThat(open.evidence).containsEntry("queued", 900);
    assertThat(open.peak.finding.evidence).containsEntry("queued", 1200);
  }

  @Test
  void anIncidentThatCreepsUpForHoursIsSavedEverMoreSeldom() {
    pass(3 * 3600, 50);

    assertThat(files).hasSizeBetween(20, 90);
    assertThat(Set.copyOf(files)).hasSize(2);
  }

  @Test
  void anAlarmThatFallsToANoteIsOver() {
    pool.notDue = pool.cancelled = 20_000;
    pass(10, 0);
    pool.notDue = pool.cancelled = 2000;
    pass(10, 0);

    assertThat(jvm.diagnosis.findings(false)).singleElement().matches(note -> !note.isIncident());
    assertThat(incidents()).singleElement().matches(incident -> incident.resolvedMillis != null);
    assertThat(lines).hasSize(2);
  }

  @Test
  void notesMakeRoomBeforeIncidentsDoAndThoseAreCounted() {
    ResolvedFindings resolved = new ResolvedFindings();
    resolved.add(ended("first", Severity.WARNING));
    IntStream.range(0, 500).forEach(i -> resolved.add(ended("note" + i, Severity.INFO)));
    assertThat(resolved.newestFirst())
        .hasSize(ResolvedFindings.MAX)
        .last()
        .matches(finding -> finding.id.equals("first"));

    IntStream.range(0, ResolvedFindings.MAX + 2)
        .forEach(i -> resolved.add(ended("again", Severity.WARNING)));
    assertThat(resolved.droppedIncidents).isEqualTo(3);
  }

  private static Finding ended(String id, Severity severity) {
    return new Finding(
        id, "rule", severity, "pool", true, List.of(), null, "", "", Map.of(), List.of(), List.of(),
        List.of(), 0, 1L, null, null);
  }

  @Test
  void aStormOfIncidentsIsLoggedUpToALimitAndThenCounted() {
    IntStream.range(0, 70).forEach(i -> jvm.pool("pool" + i, 1).arrivals = 100);
    pass(61, 0);

    assertThat(lines)
        .hasSize(61)
        .last()
        .asString()
        .startsWith("10 more lines on incidents left out");
    assertThat(files.stream().filter(name -> name.endsWith("opened.json"))).hasSize(1);
  }
}
