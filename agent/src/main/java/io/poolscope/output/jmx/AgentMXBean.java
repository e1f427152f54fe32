package io.poolscope.output.jmx;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The agent itself. Every name here is public, and fixed. */
public interface AgentMXBean {
  String getApp();

  String getVersion();

  String getMode();

  long getHookErrors();

  List<String> getDegraded();

  /** One line for each that holds now, worst first. */
  List<String> getFindings();

  /** One line for each, oldest first. */
  List<String> getChanges();

  /** Those that hold now, worst first. */
  List<FindingData> getFindingData();

  /** Newest first, each at its peak. */
  List<FindingData> getIncidentData();

  /** Oldest first. */
  List<ChangeData> getChangeData();

  String revert(long id);

  ChangeData revert(long id, @Nullable String reason);
}
