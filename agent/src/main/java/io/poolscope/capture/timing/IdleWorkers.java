package io.poolscope.capture.timing;

/** A worker that seems idle may have taken a task, and not yet have counted it. */
public interface IdleWorkers {
  boolean mayBeAtLeast(long workers);
}
