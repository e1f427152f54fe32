package io.poolscope.it.harm;

import static org.assertj.core.api.Assertions.assertThat;

import demo.Heap;
import demo.harm.CancelledTimers;
import demo.harm.ManyTaskClasses;
import demo.load.PlainTasks;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Launch;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;

/** All of the agent's stores together stay within an eighth of the heap, and counts stay exact. */
class MemoryBudgetIT {
  private static final String POOL = "loaded";
  private static final long LEAST_BUDGET = 4L << 20;

  @OnBuildJdk
  void fiftyThousandTaskClassesFit(Jvm jvm) {
    int classes = 50_000;
    Trial trial = new Trial(jvm, 48, ManyTaskClasses.class);

    trial.assertWithinBudget(classes, Ledger.allCompleted(classes));
  }

  @OnBuildJdk
  void aQuarterOfAMillionCancelledTimersFit(Jvm jvm) {
    int timers = 260_000;
    Trial trial = new Trial(jvm, 64, CancelledTimers.class);

    trial.assertWithinBudget(timers, new Ledger(timers, 0, 0, 0, 0));
    trial.load.call("purge");

    awaitExact(trial.host, new Ledger(timers, 0, 0, 0, timers));
  }

  /** What has no room for a type of its own is in "~other", so the types add up to the pool. */
  private static void awaitExact(Host host, Ledger expected) {
    Json pool = expected.awaitIn(host, POOL);
    assertThat(Ledgers.sum(pool.list("taskTypes"))).as("all task types").isEqualTo(expected);
  }

  /** One program in a small heap. Running out of it ends the JVM, and so the test. */
  private static final class Trial {
    private final Jvm jvm;
    private final int heapMegabytes;
    private final Class<?> program;
    private final Host host;
    private final Case load;

    Trial(Jvm jvm, int heapMegabytes, Class<?> program) {
      this.jvm = jvm;
      this.heapMegabytes = heapMegabytes;
      this.program = program;
      jvm.expectDegraded("memory budget");
      host = launch().start();
      // What the agent's first tick and first answer load is no store.
      host.create(PlainTasks.class, "first").call("run", 100);
      host.awaitTicks("first", 1);
      load = host.create(program, POOL);
    }

    private long budget() {
      return Math.max(LEAST_BUDGET, ((long) heapMegabytes << 20) / 8);
    }

    /** As the load ends, and again once the collector has taken it over. */
    void assertWithinBudget(int size, Ledger expected) {
      long bare = bareGrowth(size);
      Case heap = host.create(Heap.class);
      long withoutStores = heap.count("collect") + bare;

      load.call("run", size);
      assertThat(heap.count("collect") - withoutStores)
          .as("the agent's bytes as the load ends, beside the program's %d", bare)
          .isLessThanOrEqualTo(budget());

      awaitExact(host, expected);
      host.awaitTicks(POOL, 1);
      assertThat(heap.count("collect") - withoutStores)
          .as("the agent's bytes after a tick, beside the program's %d", bare)
          .isLessThanOrEqualTo(budget());
    }

    private long bareGrowth(int size) {
      Host bare = launch().withoutAgent().start();
      Case bareLoad = bare.create(program, POOL);
      Case heap = bare.create(Heap.class);
      long before = heap.count("collect");
      bareLoad.call("run", size);
      long growth = heap.count("collect") - before;
      bare.exit().succeeded();
      return growth;
    }

    /** By default the serial collector leaves some dead objects in place, as used heap. */
    private Launch launch() {
      return jvm.launch()
          .flags(
              "-Xmx" + heapMegabytes + "m",
              "-XX:MarkSweepAlwaysCompactCount=1",
              "-XX:+ExitOnOutOfMemoryError");
    }
  }
}
