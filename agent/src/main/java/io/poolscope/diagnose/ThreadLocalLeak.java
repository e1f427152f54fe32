package io.poolscope.diagnose;

import io.poolscope.model.Figures;
import io.poolscope.model.Leftover;
import io.poolscope.model.LeftoverKind;
import io.poolscope.model.RuleName;
import java.util.List;

/** A task left context on a worker, or a worker inherited some from a submitter. */
final class ThreadLocalLeak implements Rule {
  @Override
  public void check(RuleInput input, List<FindingCandidate> out) {
    for (Leftover leftover : input.snapshot.leftovers) {
      if (leftover.kind != LeftoverKind.CACHE) {
        out.add(suspect(leftover));
      }
    }
  }

  private static FindingCandidate suspect(Leftover leftover) {
    FindingCandidate candidate =
        new FindingCandidate(RuleName.THREADLOCAL_LEAK, leftover.pool)
            .key(leftover.task)
            .key(leftover.threadLocal)
            .key(leftover.kind == LeftoverKind.LEFT ? null : leftover.kind.id())
            .with("kind", leftover.kind.id())
            .about("task", leftover.task)
            .about("threadLocal", leftover.threadLocal)
            .with("valueType", leftover.valueType)
            .with("setAt", leftover.setAt)
            .with("count", leftover.count);
    String value =
        "a "
            + leftover.valueType
            + " in "
            + leftover.threadLocal
            + Phrases.optional(" (set at ", leftover.setAt, ")");
    switch (leftover.kind) {
      case INHERITED:
        return candidate.says(
            "A worker inherited "
                + value
                + " from the thread that made it, and every task on that worker sees it.",
            "An InheritableThreadLocal is copied once, when a thread is made. Use a plain"
                + " ThreadLocal and pass the context with each task.");
      case GROWING:
        return candidate.says(
            Phrases.task(leftover.task)
                + " keeps adding to "
                + value
                + ", which grows without end.",
            "Clear the collection, or call remove, in a finally block at the end of the task.");
      default:
        return candidate.says(
            Phrases.task(leftover.task)
                + " left "
                + value
                + " on its worker "
                + Figures.counted(leftover.count, "time")
                + ", where the next task sees it.",
            "Call remove (for an MDC, clear) in a finally block around the code that sets it.");
    }
  }
}
