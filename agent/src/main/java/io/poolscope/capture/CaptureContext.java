package io.poolscope.capture;

import io.poolscope.capture.threadlocal.Leftovers;
import io.poolscope.capture.timing.CollectorSignal;
import io.poolscope.pool.PoolCatalog;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What the captures of all pools share. */
final class CaptureContext {
  private static final int FULL_DEPTH = 4096;

  final CollectorSignal collector = new CollectorSignal();
  final NonWorkerRuns nonWorkerRuns = new NonWorkerRuns();
  final PoolCatalog catalog;
  final boolean timeEveryTask;

  /** How deep a queue can be with every task in it stamped. */
  final int fullDepth;

  /** Null if ThreadLocals are not checked. */
  final @Nullable Leftovers leftovers;

  /** Null until a test begins. Not volatile: a test's tasks reach their workers through a queue. */
  @Nullable TestTracker tests;

  private final AtomicReference<@Nullable TestTracker> firstTracker = new AtomicReference<>();

  CaptureContext(PoolCatalog catalog, boolean timeEveryTask, boolean threadLocals) {
    this.catalog = catalog;
    this.timeEveryTask = timeEveryTask;
    this.leftovers = threadLocals ? new Leftovers() : null;
    this.fullDepth =
        timeEveryTask
            ? (int) Math.max(FULL_DEPTH, Math.min(1 << 20, Runtime.getRuntime().maxMemory() >> 12))
            : FULL_DEPTH;
  }

  TestTracker trackTests() {
    TestTracker tracker;
    while ((tracker = firstTracker.get()) == null) {
      firstTracker.compareAndSet(null, new TestTracker(nonWorkerRuns));
    }
    tests = tracker;
    return tracker;
  }

  /** The test that is behind what this thread does now. */
  @Nullable String currentTest() {
    TestTracker tracker = tests;
    return tracker == null ? null : tracker.current();
  }

  /** For a task that starts, or leaves unrun. Null in a JVM that runs no tests. */
  TestTracker.@Nullable Assignment assignmentOf(Object task) {
    TestTracker tracker = tests;
    return tracker == null ? null : tracker.take(task);
  }
}
