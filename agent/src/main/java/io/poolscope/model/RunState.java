package io.poolscope.model;

/** The life cycle of a pool, in order. */
public enum RunState {
  RUNNING,
  SHUTDOWN,
  STOP,
  TIDYING,
  TERMINATED
}
