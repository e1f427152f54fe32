package io.poolscope.diagnose;

import io.poolscope.model.BusyThreads;
import io.poolscope.model.Cause;
import io.poolscope.model.Deadlock;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Threads wait for each other's monitors, locks or class initialization. */
final class Deadlocks implements Rule {
  private static final int MEMBERS_TOLD = 6;

  @Override
  public void check(RuleInput input, List<FindingCandidate> out) {
    for (Deadlock deadlock : input.samples.census.deadlocks) {
      out.add(describe(deadlock, input));
    }
  }

  private static FindingCandidate describe(Deadlock deadlock, RuleInput input) {
    Deadlock.Member first = deadlock.members.get(0);
    Set<String> others = new TreeSet<>();
    List<String> waits = new ArrayList<>();
    boolean onClasses = false;
    for (Deadlock.Member member : deadlock.members) {
      others.add(member.row);
      onClasses |= member.awaitsClass;
      if (waits.size() < MEMBERS_TOLD) {
        waits.add(clause(member));
      }
    }
    others.remove(first.row);
    FindingCandidate candidate =
        new FindingCandidate(RuleName.DEADLOCK, first.row)
            .key(first.activity.frame)
            .severity(Severity.CRITICAL)
            .steadied(deadlock.proven ? 0 : 4)
            .with("certainty", deadlock.proven ? "proven" : "probable")
            .with("threads", deadlock.members.size())
            .with("waits", waits)
            .at(input.chains().from(first.row, new BusyThreads(first.activity, first.holder, 1)))
            .says(
                (deadlock.proven ? "Deadlock: " : "Probable deadlock: ")
                    + String.join("; ", waits)
                    + "."
                    + (deadlock.proven
                        ? ""
                        : " A timeout, or something else, might yet end a wait."),
                (onClasses
                        ? "Let no static initializer use a class that uses its own, take a lock, or wait for another thread."
                        : "Take these locks in one order everywhere, or let go of the first before taking the second.")
                    + " Only a restart frees the threads, and more threads will not help.");
    candidate.cause = Cause.LOCK;
    candidate.otherPools.addAll(others);
    candidate.subjects.addAll(others);
    return candidate;
  }

  private static String clause(Deadlock.Member member) {
    String awaited = "another thread";
    if (member.awaitsClass) {
      awaited = "a class that another thread is initializing";
    } else if (member.holder != null) {
      awaited = member.holder.lock + ", which " + member.holder.thread + " holds";
    }
    String frame = member.activity.frame;
    String initializer = Objects.equals(member.initializer, frame) ? null : member.initializer;
    return member.thread
        + " waits"
        + Phrases.optional(" in ", frame, "")
        + Phrases.optional(", called from ", initializer, ",")
        + " for "
        + awaited;
  }
}
