package io.poolscope.it.harm;

import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Ledger;
import java.util.List;

/** Arithmetic on counts. */
final class Ledgers {
  private Ledgers() {}

  static Ledger sum(List<Json> poolsOrTaskTypes) {
    return poolsOrTaskTypes.stream().map(Ledger::of).reduce(Ledger.allCompleted(0), Ledgers::plus);
  }

  static Ledger plus(Ledger a, Ledger b) {
    return new Ledger(
        a.submitted() + b.submitted(),
        a.completed() + b.completed(),
        a.failed() + b.failed(),
        a.rejected() + b.rejected(),
        a.removed() + b.removed());
  }

  static Ledger times(Ledger each, long times) {
    return new Ledger(
        each.submitted() * times,
        each.completed() * times,
        each.failed() * times,
        each.rejected() * times,
        each.removed() * times);
  }

  static boolean isWithin(Ledger counts, Ledger limits) {
    return counts.submitted() <= limits.submitted()
        && counts.completed() <= limits.completed()
        && counts.failed() <= limits.failed()
        && counts.rejected() <= limits.rejected()
        && counts.removed() <= limits.removed();
  }
}
