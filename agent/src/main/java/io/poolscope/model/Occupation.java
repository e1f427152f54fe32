package io.poolscope.model;

/** Whether a thread outside the known pools is at work, as far as its stack tells. */
public enum Occupation {
  /** It waits for work, or rests between two rounds. */
  IDLE,
  /** It may be in a task, and it may as well be in a loop's own wait. */
  DOUBTFUL,
  WORKING
}
