package io.poolscope.diagnose;

import io.poolscope.diagnose.WaitGraph.Waiter;
import io.poolscope.model.AwaitedTask.Link;
import io.poolscope.model.Cause;
import io.poolscope.model.Figures;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import io.poolscope.model.WorkerSample;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Workers wait for tasks that only those workers, or a cycle of pools, could run. */
final class StarvationDeadlock implements Rule {
  static final String ADVICE =
      "Never wait in a pool for work that needs that pool: give the subtasks a pool of their own, or compose the futures asynchronously.";

  private static final int PLACES_TOLD = 4;

  @Override
  public void check(RuleInput input, List<FindingCandidate> out) {
    if (input.samples.awaited.isEmpty()) {
      return;
    }
    new WaitGraph(input)
        .knots()
        .forEach(
            (pool, waiters) -> {
              // With no queued task in it, it is a deadlock of locks, which shows as stuck tasks.
              if (any(waiters, Link.QUEUED) || any(waiters, Link.PROBABLY_QUEUED)) {
                out.add(describe(pool, waiters, input));
              }
            });
  }

  private static boolean any(List<Waiter> waiters, Link link) {
    return waiters.stream().anyMatch(w -> w.awaited != null && w.awaited.link == link);
  }

  private static FindingCandidate describe(String pool, List<Waiter> waiters, RuleInput input) {
    boolean proven = !any(waiters, Link.PROBABLY_QUEUED);
    boolean timed = waiters.stream().anyMatch(w -> w.worker.state == Thread.State.TIMED_WAITING);
    Set<String> others = new TreeSet<>();
    waiters.forEach(waiter -> others.add(waiter.pool.name));
    others.remove(pool);
    List<String> waits = waits(waiters, input);
    FindingCandidate candidate =
        new FindingCandidate(RuleName.STARVATION_DEADLOCK, pool)
            .severity(Severity.CRITICAL)
            .steadied(proven && !timed ? 2 : 6)
            .with("certainty", proven ? "proven" : "probable")
            .measuredBy("workers", waiters.size())
            .with("waits", waits)
            .says(
                (proven ? "Proven deadlock: " : "Probable deadlock: ")
                    + String.join("; ", waits)
                    + ". No worker is free to run the queued tasks"
                    + (timed ? " until a wait times out." : ".")
                    + (proven ? "" : " Something else might yet end the wait."),
                ADVICE
                    + (waiters.stream().anyMatch(w -> w.pool.kind.has(Trait.FIXED_SIZE))
                        ? ""
                        : " Raising core and max with resize frees it for now, until the load fills those threads too."));
    candidate.cause = Cause.SUBTASK;
    candidate.otherPools.addAll(others);
    return candidate;
  }

  /** One clause for each pool and what it waits for. */
  private static List<String> waits(List<Waiter> waiters, RuleInput input) {
    Map<String, List<Waiter>> alike = new LinkedHashMap<>();
    for (Waiter waiter : waiters) {
      alike.computeIfAbsent(waiter.pool.name + what(waiter), key -> new ArrayList<>()).add(waiter);
    }
    List<String> waits = new ArrayList<>();
    for (List<Waiter> group : alike.values()) {
      Waiter first = group.get(0);
      String frame = null;
      for (int i = 0; i < group.size() && frame == null; i++) {
        WorkerSample sample = input.sample(first.pool, group.get(i).worker);
        frame = sample == null ? null : sample.activity.frame;
      }
      waits.add(
          Figures.counted(group.size(), "worker")
              + " of "
              + first.pool.name
              + (group.size() == 1 ? " waits" : " wait")
              + Phrases.optional(" in ", frame, "")
              + what(first));
    }
    return waits.subList(0, Math.min(PLACES_TOLD, waits.size()));
  }

  private static String what(Waiter waiter) {
    if (waiter.awaited == null) {
      return " for a lock that one of these holds";
    }
    switch (waiter.awaited.link) {
      case RUNNING:
        return " for a task running in " + waiter.awaited.pool;
      case OWN_TERMINATION:
        return " for the pool to terminate";
      default:
        return " for a task queued in " + waiter.awaited.pool;
    }
  }
}
