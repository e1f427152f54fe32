package io.poolscope.output.jmx;

import java.util.List;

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

  String revert(long id);
}
