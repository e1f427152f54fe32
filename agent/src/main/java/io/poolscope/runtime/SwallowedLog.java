package io.poolscope.runtime;

import io.poolscope.model.FailureGroup;
import io.poolscope.model.Snapshot;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Logs the first failure of each group that nobody read. Past the limit, groups wait their turn.
 */
final class SwallowedLog implements Feature {
  static final int PER_MINUTE = 10;
  private static final long MINUTE_MILLIS = 60_000;

  private final Consumer<String> log;
  private Set<List<String>> logged = new HashSet<>();
  private long minuteStart;
  private int allowance = PER_MINUTE;

  SwallowedLog(Consumer<String> log) {
    this.log = log;
  }

  @Override
  public String name() {
    return "The log of swallowed exceptions";
  }

  @Override
  public void tick(Snapshot snapshot) {
    if (snapshot.observedMillis - minuteStart >= MINUTE_MILLIS) {
      minuteStart = snapshot.observedMillis;
      allowance = PER_MINUTE;
    }
    logNew(snapshot);
  }

  @Override
  public void finish(Snapshot last) {
    allowance = PER_MINUTE;
    int waiting = logNew(last);
    if (waiting > 0) {
      log.accept(
          waiting
              + " more kinds of swallowed exception are not logged; the report option saves them all.");
    }
  }

  /** Returns how many are left waiting. */
  private int logNew(Snapshot snapshot) {
    // Made anew from the snapshot, so that it is bounded as the groups are.
    Set<List<String>> known = new HashSet<>();
    int waiting = 0;
    for (FailureGroup group : snapshot.failures) {
      List<String> key = Arrays.asList(group.pool, group.task, group.exception, group.thrownAt);
      if (logged.contains(key)) {
        known.add(key);
      } else if (group.swallowed > 0 && allowance == 0) {
        waiting++;
      } else if (group.swallowed > 0) {
        allowance--;
        known.add(key);
        log.accept(describe(group));
      }
    }
    logged = known;
    return waiting;
  }

  private static String describe(FailureGroup group) {
    return "swallowed exception: "
        + (group.task == null ? "a task" : group.task)
        + " failed in "
        + (group.inPool ? "pool " : "thread group ")
        + group.pool
        + ", and nobody read the failure"
        + (group.swallowed > 1 ? " (" + group.swallowed + " times so far)" : "")
        + (group.submittedAt == null ? "" : "; submitted at " + group.submittedAt)
        + "\n"
        + group.stack;
  }
}
