package io.poolscope.model;

import java.util.Locale;

/** Why a ThreadLocal value was on a worker between tasks. */
public enum LeftoverKind {
  /** A task left context behind. */
  LEFT,
  /** The worker got context from the thread that created it. */
  INHERITED,
  /** A collection grows with task after task. */
  GROWING,
  /** A per-thread helper that is meant to stay. It is no leak. */
  CACHE;

  /** The public spelling. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
