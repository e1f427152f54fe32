package io.poolscope.output.jmx;

import static java.util.stream.Collectors.toList;

import io.poolscope.model.Control;
import io.poolscope.model.Observations;
import io.poolscope.output.json.ChangeJson;
import io.poolscope.output.json.IncidentsJson;
import io.poolscope.output.text.ChangeText;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class AgentBean implements AgentMXBean {
  private final Observations seen;
  private final Control control;

  AgentBean(Observations seen, Control control) {
    this.seen = seen;
    this.control = control;
  }

  @Override
  public String getApp() {
    return seen.agent().app;
  }

  @Override
  public String getVersion() {
    return seen.agent().version;
  }

  @Override
  public String getMode() {
    return seen.agent().mode;
  }

  @Override
  public long getHookErrors() {
    return seen.agent().hookErrors;
  }

  @Override
  public List<String> getDegraded() {
    return seen.agent().degraded;
  }

  @Override
  public List<String> getFindings() {
    return seen.findings(false).stream()
        .map(finding -> finding.severity.id() + " " + finding.id + ": " + finding.summary)
        .collect(toList());
  }

  @Override
  public List<String> getChanges() {
    return control.changes().kept.stream()
        .map(change -> ChangeText.sentence(new ChangeJson(change)))
        .collect(toList());
  }

  @Override
  public List<FindingData> getFindingData() {
    return seen.findings(false).stream().map(FindingData::new).collect(toList());
  }

  @Override
  public List<FindingData> getIncidentData() {
    return IncidentsJson.newestFirst(seen.findings(true)).stream()
        .map(incident -> new FindingData(incident.atPeak()))
        .collect(toList());
  }

  @Override
  public List<ChangeData> getChangeData() {
    return control.changes().kept.stream()
        .map(change -> new ChangeData(change, false))
        .collect(toList());
  }

  @Override
  public String revert(long id) {
    return revert(id, null).getSummary();
  }

  @Override
  public ChangeData revert(long id, @Nullable String reason) {
    return new ChangeData(JmxCaller.attempt(reason, author -> control.revert(id, author)), false);
  }
}
