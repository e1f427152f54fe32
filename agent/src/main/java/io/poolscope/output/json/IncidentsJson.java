package io.poolscope.output.json;

import static java.util.Collections.emptyList;

import io.poolscope.model.AgentInfo;
import io.poolscope.model.Finding;
import io.poolscope.model.HistoryExcerpt;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer of /incidents. */
public final class IncidentsJson extends Document {
  /** Newest first, each at its peak. */
  public List<Incident> incidents = emptyList();

  public @Nullable Long dropped;

  IncidentsJson() {}

  /** The findings include the resolved ones. */
  public IncidentsJson(List<Finding> findings, AgentInfo agent, long dropped) {
    incidents = each(newestFirst(findings), finding -> new Incident(finding, agent));
    this.dropped = dropped;
  }

  /** The incidents among the findings. */
  public static List<Finding> newestFirst(List<Finding> findings) {
    return sorted(
        only(findings, Finding::isIncident),
        Comparator.comparingLong(finding -> -finding.sinceMillis));
  }

  public RawJson with(List<HistoryExcerpt> earlier) {
    return RawJson.of(this).with("earlierHistory", each(earlier, HistoryExcerptJson::new));
  }

  /** One occurrence of a finding above info. */
  public static final class Incident extends FindingJson {
    public @Nullable String app;
    public @Nullable Long pid;

    /** The saved report that shows it best. Null from a live agent. */
    public @Nullable String report;

    Incident() {}

    Incident(Finding finding, AgentInfo agent) {
      super(finding.atPeak());
      app = agent.app;
      pid = agent.pid;
    }
  }
}
