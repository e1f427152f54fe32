package io.poolscope.it.harness.table;

import io.poolscope.it.harness.Findings;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.QuietWatch;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How one row fares in one JVM. Its first failure ends it, and leaves the other rows running. */
final class RowVerdict {
  final CaseRow row;
  private final CaseRun run;
  private final List<QuietWatch> watches;
  private boolean found;
  private boolean waiting = true;
  private @Nullable AssertionError mismatch;
  private @Nullable Throwable failure;

  RowVerdict(CaseRow row, BatchHost host) {
    this.row = row;
    run = new CaseRun(row, host);
    watches = row.quietPools.stream().map(QuietWatch::inFull).toList();
    found = row.isHealthy();
  }

  void perform(List<Consumer<CaseRun>> steps) {
    attempt(() -> steps.forEach(step -> step.accept(run)));
  }

  void read(Json stats, Findings findings) {
    attempt(
        () -> {
          found = found || find(findings);
          long watching = watches.stream().filter(watch -> !watch.isOver(stats, findings)).count();
          waiting = !found || watching > 0;
        });
  }

  private boolean find(Findings findings) {
    Json finding;
    try {
      finding = row.alarmIn(findings);
      for (Consumer<Json> assertions : row.awaited) {
        assertions.accept(finding);
      }
    } catch (AssertionError notYet) {
      mismatch = notYet;
      return false;
    }
    run.saw(findings);
    for (Consumer<Json> assertions : row.atOnce) {
      assertions.accept(finding);
    }
    return true;
  }

  boolean isWaiting() {
    return waiting && failure == null;
  }

  void giveUpWaiting() {
    if (isWaiting()) {
      failure = found ? new AssertionError(watches.toString()) : mismatch;
    }
  }

  @Nullable Throwable failure() {
    return failure;
  }

  private void attempt(Runnable work) {
    if (failure == null) {
      try {
        work.run();
      } catch (AssertionError | RuntimeException e) {
        failure = e;
      }
    }
  }
}
