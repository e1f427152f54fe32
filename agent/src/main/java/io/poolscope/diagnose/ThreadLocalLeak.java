package io.poolscope.diagnose;

import io.poolscope.model.Figures;
import io.poolscope.model.Leftover;
import io.poolscope.model.LeftoverKind;
import io.poolscope.model.RuleName;
import io.poolscope.model.TestTraces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A task left context on a worker, or a worker inherited some from a submitter. One leak is one
 * finding, in however many pools.
 */
final class ThreadLocalLeak implements Rule {
  /** The pool under which each leak was first told, so that its finding keeps its id. */
  private Map<List<Object>, String> firstPools = new HashMap<>();

  @Override
  public void check(RuleInput input, List<FindingCandidate> out) {
    Map<List<Object>, List<Leftover>> leaks = new LinkedHashMap<>();
    for (Leftover leftover : input.snapshot.leftovers) {
      if (leftover.kind == LeftoverKind.CACHE) {
        continue;
      }
      List<Object> leak = Arrays.asList(leftover.kind, leftover.threadLocal, leftover.mdcKey);
      if (input.settings.ignores(RuleName.THREADLOCAL_LEAK, namesOf(leftover))) {
        input.ignored.add(leak);
      } else {
        leaks.computeIfAbsent(leak, key -> new ArrayList<>()).add(leftover);
      }
    }
    Map<List<Object>, String> pools = new HashMap<>();
    leaks.forEach(
        (leak, alike) -> {
          String first = firstPools.get(leak);
          Leftover worst =
              Collections.max(
                  alike,
                  Comparator.comparing((Leftover each) -> each.pool.equals(first))
                      .thenComparing(each -> each.setAt != null)
                      .thenComparingLong(each -> each.count));
          pools.put(leak, worst.pool);
          out.add(describe(worst, alike));
        });
    firstPools = pools;
  }

  private static List<String> namesOf(Leftover leftover) {
    return Stream.of(leftover.pool, leftover.task, leftover.threadLocal, leftover.mdcKey)
        .filter(Objects::nonNull)
        .collect(Collectors.toList());
  }

  private static FindingCandidate describe(Leftover leftover, List<Leftover> alike) {
    FindingCandidate candidate =
        new FindingCandidate(RuleName.THREADLOCAL_LEAK, leftover.pool)
            .key(leftover.threadLocal)
            .key(leftover.mdcKey)
            .key(leftover.kind == LeftoverKind.LEFT ? null : leftover.kind.id())
            .fromTests(
                alike.stream()
                    .map(each -> each.tests)
                    .reduce(Collections.emptyList(), TestTraces::union))
            .with("kind", leftover.kind.id())
            .with("task", leftover.task)
            .with("threadLocal", leftover.threadLocal)
            .with("mdcKey", leftover.mdcKey)
            .with("valueType", leftover.valueType)
            .with("setAt", leftover.setAt)
            .measuredBy("count", alike.stream().mapToLong(each -> each.count).sum());
    alike.stream()
        .map(each -> each.pool)
        .filter(pool -> !pool.equals(leftover.pool))
        .distinct()
        .forEach(candidate.otherPools::add);
    String value =
        (leftover.mdcKey == null
                ? "a " + leftover.valueType
                : "the key \"" + leftover.mdcKey + "\"")
            + " in "
            + leftover.threadLocal
            + Phrases.optional(" (set at ", leftover.setAt, ")");
    String elsewhere =
        candidate.otherPools.isEmpty()
            ? ""
            : " The same happens in "
                + Figures.counted(candidate.otherPools.size(), "other pool")
                + ".";
    switch (leftover.kind) {
      case INHERITED:
        return candidate.says(
            "A worker inherited "
                + value
                + " from the thread that made it, and tasks of other callers read it."
                + elsewhere,
            "An InheritableThreadLocal is copied once, when a thread is made. Use a plain ThreadLocal and pass the context with each task.");
      case GROWING:
        return candidate.says(
            Phrases.task(leftover.task)
                + " keeps adding to "
                + value
                + ", which grows without end."
                + elsewhere,
            "Clear the collection, or call remove, in a finally block at the end of the task.");
      default:
        return candidate.says(
            Phrases.task(leftover.task)
                + " left "
                + value
                + " on its worker "
                + Figures.counted(leftover.count, "time")
                + ", where the next task sees it."
                + elsewhere,
            "Call remove (for an MDC, clear) in a finally block around the code that sets it.");
    }
  }
}
