package io.poolscope.model;

import java.util.Locale;

/** The family of executor behind a row. */
public enum PoolKind {
  THREAD_POOL,
  SCHEDULED,
  FORK_JOIN,
  PER_TASK,
  TOMCAT,
  JETTY;

  /** The public spelling. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
