package io.poolscope.model;

import java.util.Collections;
import java.util.List;

/** The agent and the JVM it runs in. */
public final class AgentInfo {
  public final String app;
  public final String version;
  public final long pid;
  public final String java;

  /** premain or attach. */
  public final String mode;

  public final long hookErrors;

  /** Sentences on what does not work in this JVM, and why. */
  public final List<String> degraded;

  /** Sentences on the entries of the configuration that match no pool. */
  public final List<String> unmatched;

  public AgentInfo(
      String app,
      String version,
      long pid,
      String java,
      String mode,
      long hookErrors,
      List<String> degraded,
      List<String> unmatched) {
    this.unmatched = Collections.unmodifiableList(unmatched);
    this.app = app;
    this.version = version;
    this.pid = pid;
    this.java = java;
    this.mode = mode;
    this.hookErrors = hookErrors;
    this.degraded = Collections.unmodifiableList(degraded);
  }
}
