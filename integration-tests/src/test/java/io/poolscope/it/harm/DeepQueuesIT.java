package io.poolscope.it.harm;

import demo.harm.DeepQueue;
import demo.harm.DeepQueue.Step;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import java.util.List;

/**
 * A hook that walked the queue for each task would need hours here, where seconds are enough. The
 * cost itself is the benchmark's to measure.
 */
class DeepQueuesIT {
  private static final int DEPTH = 200_000;
  private static final int FLOOD = 5_000_000;

  @OnBuildJdk
  void everyWayOutOfADeepQueueIsCountedExactly(Jvm jvm) {
    // The steps can all fall between two ticks, so the budget must hold the stamps of them all.
    Host host = jvm.launch().flags("-Xmx2g").option("sampling", "off").start();
    assertCounts(host, Step.REJECT, FLOOD, new Ledger(1 + DEPTH + FLOOD, 1 + DEPTH, 0, FLOOD, 0));
    // The policy submits the task a second time.
    assertCounts(
        host, Step.DISCARD_OLDEST, DEPTH, new Ledger(1 + 3 * DEPTH, 1 + DEPTH, 0, DEPTH, DEPTH));
    assertCounts(host, Step.FAIL, 0, new Ledger(1 + DEPTH, 1 + DEPTH, DEPTH, 0, 0));
    for (Step step : List.of(Step.REMOVE, Step.CANCEL_TIMER, Step.PURGE, Step.SHUTDOWN_NOW)) {
      assertCounts(host, step, 0, new Ledger(1 + DEPTH, 1, 0, 0, DEPTH));
    }
  }

  private static void assertCounts(Host host, Step step, int overflow, Ledger expected) {
    host.create(DeepQueue.class, step, step, DEPTH).call("run", overflow);
    expected.awaitIn(host, step.name());
  }
}
