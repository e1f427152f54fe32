package io.poolscope.cli;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import io.poolscope.diagnose.DumpDiagnosis;
import io.poolscope.model.AgentInfo;
import io.poolscope.model.DumpSeries;
import io.poolscope.model.Finding;
import io.poolscope.model.Observations;
import io.poolscope.model.Snapshot;
import io.poolscope.output.json.FindingJson;
import io.poolscope.output.json.HeaderJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.json.ReportJson;
import io.poolscope.output.json.RowRanks;
import io.poolscope.output.json.ThreadGroupDetailJson;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** What the dashboard is given of thread dumps: a report with no times, and all rows as groups. */
final class DumpReport implements Observations {
  private final DumpSeries series;
  private final DumpDiagnosis diagnosis;

  DumpReport(DumpSeries series) {
    this.series = series;
    diagnosis = new DumpDiagnosis(series, emptyList());
  }

  RawJson document(String title) {
    Snapshot snapshot = snapshot();
    ReportJson report = new ReportJson(this, snapshot, diagnosis.doubts, findings(false), false);
    report.time = null;
    report.agent = new HeaderJson.Agent();
    report.agent.app = title;
    report.findings = new ArrayList<>(report.findings);
    for (FindingJson finding : report.findings) {
      finding.since = null;
    }
    Set<String> alarmed = RowRanks.firstAlarms(diagnosis.findings).keySet();
    report.threadGroups =
        series.rows.stream()
            .map(row -> row.group)
            .filter(group -> group.size > 0)
            .sorted(Comparator.comparing(group -> !alarmed.contains(group.name)))
            .map(group -> new ThreadGroupDetailJson(group, snapshot))
            .collect(toList());
    report.threadGroups.forEach(group -> group.quiet = group.time == null);
    return RawJson.of(report).with("dumps", DumpVerdict.describe(series));
  }

  @Override
  public AgentInfo agent() {
    return new AgentInfo("", "", 0, "", "", 0, emptyList(), emptyList());
  }

  @Override
  public Snapshot snapshot() {
    return new Snapshot(0, 0, emptyList(), emptyList(), emptyList(), emptyList())
        .with(series.samples);
  }

  @Override
  public List<Finding> findings(boolean withResolved) {
    return diagnosis.findings;
  }
}
