package io.poolscope.capture;

import io.poolscope.bootstrap.FutureHooks;
import io.poolscope.bootstrap.HookErrors;
import io.poolscope.bootstrap.KindHooks;
import io.poolscope.bootstrap.RejectionHooks;
import io.poolscope.bootstrap.RemovalHooks;
import io.poolscope.bootstrap.RunHooks;
import io.poolscope.bootstrap.SubmissionHooks;
import io.poolscope.bootstrap.ThreadLocalHooks;
import io.poolscope.capture.failure.DroppedFutureCounters;
import io.poolscope.capture.failure.Failures;
import io.poolscope.capture.threadlocal.Leftovers;
import io.poolscope.capture.timing.CollectorSignal;
import io.poolscope.jvm.LastSubmissions;
import io.poolscope.jvm.Peers;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.TestTraces;
import io.poolscope.pool.Labels;
import io.poolscope.pool.PoolCatalog;
import io.poolscope.pool.PoolDiscovery;
import io.poolscope.task.NameFields;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that application threads write, and the listeners through which they do. */
public final class Capture {
  public final PoolTable pools;
  public final NonWorkerRuns nonWorkerRuns;
  public final CollectorSignal collector;
  public final Failures failures;
  public final DroppedFutureCounters droppedFutures = new DroppedFutureCounters();

  /** Null if ThreadLocals are not checked. */
  public final @Nullable Leftovers leftovers;

  public final SubmissionListener submissions;
  public final RunListener runs;
  public final RejectionListener rejections;
  public final RemovalListener removals;
  public final FutureListener futures;

  private final PoolCatalog catalog;
  private final CaptureContext context;
  private volatile KindListener[] kinds = {};

  public Capture(PoolCatalog catalog, boolean timeEveryTask, boolean threadLocals) {
    context = new CaptureContext(catalog, timeEveryTask, threadLocals);
    nonWorkerRuns = context.nonWorkerRuns;
    this.catalog = catalog;
    collector = context.collector;
    leftovers = context.leftovers;
    failures =
        new Failures(
            new Runnable() {
              @Override
              public void run() {
                context.collector.wake();
              }
            });
    pools = new PoolTable(context);
    futures = new FutureListener(context, failures, droppedFutures);
    submissions = new SubmissionListener(pools, context);
    runs = new RunListener(pools, futures, context);
    rejections = new RejectionListener(pools, futures);
    removals = new RemovalListener(pools, futures);
  }

  /** Switches the hooks on. Each kind's listener stands at the kind's number. */
  public void listen(KindListener[] ofKinds) {
    kinds = ofKinds;
    // The first calls of a method handle spin classes, which must not happen inside ThreadLocal.
    for (int i = 0; i < 200; i++) {
      WorkerTable.current();
    }
    // Nor may a hook be the first to load these.
    Peers.note(null, 0);
    LastSubmissions.note(-1, 0);
    HookErrors.reset();
    // From a task's end back to its submission, so that no task is seen only to begin.
    if (leftovers != null) {
      ThreadLocalHooks.listen(new ThreadLocalListener());
    }
    FutureHooks.listen(futures);
    RemovalHooks.listen(removals);
    RejectionHooks.listen(rejections);
    RunHooks.listen(runs);
    SubmissionHooks.listen(submissions);
    KindHooks.listen(ofKinds);
  }

  /** After the weaving, so that no task starts between the two unseen. */
  public void adoptExistingPools() {
    for (Object pool : PoolDiscovery.existingPools(catalog.adapters)) {
      PoolCapture capture = pools.captureOf(pool);
      for (int i = 0; capture != null && i < kinds.length; i++) {
        kinds[i].adopted(pool, capture);
      }
      // A worker that seems idle may be in a forked task.
      if (capture != null
          && leftovers != null
          && capture.adapter != null
          && !capture.adapter.kind().has(Trait.RUNS_FORKED_TASKS)) {
        noteLeftovers(capture, leftovers);
      }
    }
  }

  private static void noteLeftovers(PoolCapture pool, Leftovers leftovers) {
    for (WorkerCapture worker : pool.workers.all) {
      Thread thread = worker.thread.get();
      int run = worker.run;
      if (thread != null && !worker.isBusy()) {
        leftovers.noteOlderThanAgent(thread, pool.naming.origin(), () -> worker.run != run);
      }
    }
  }

  /** Before the counts are read. */
  public void sweepKinds(boolean isTick) {
    for (KindListener kind : kinds) {
      kind.sweep(isTick);
    }
    if (isTick && context.tests != null) {
      context.tests.sweep();
    }
  }

  /** For a test that begins. From then on every task is followed. */
  public TestTracker tests() {
    return context.trackTests();
  }

  /** Null until a test has begun. */
  public @Nullable TestTracker testsIfAny() {
    return context.tests;
  }

  public TestTraces testTraces(Labels labels, boolean exiting) {
    TestTracker tracker = context.tests;
    return tracker == null ? TestTraces.NONE : tracker.traces(pools, labels, exiting);
  }

  /** A sentence for each thing that the hooks have missed or dropped. */
  public List<String> problems() {
    List<String> problems = new ArrayList<>();
    note(
        problems,
        HookErrors.bugs(),
        " hook calls failed, the first with " + HookErrors.first() + "; figures may be short.");
    note(
        problems,
        HookErrors.exhausted(),
        " hook calls were cut short because the JVM ran out of heap or stack; figures may be short.");
    String overflow = pools.problem();
    if (overflow != null) {
      problems.add(overflow);
    }
    note(
        problems,
        collector.droppedTimings(),
        " timings were dropped because they came faster than they could be merged; counts are exact.");
    note(
        problems,
        failures.unfollowed(),
        " failures came while too many others were unread; it is unknown whether they were swallowed.");
    note(
        problems,
        leftovers == null ? 0 : leftovers.dropped(),
        " values left in ThreadLocals were not listed because too many others are. Caches go first.");
    note(
        problems,
        leftovers == null ? 0 : leftovers.uncheckedRuns(),
        " tasks used so many ThreadLocals that some of those went unchecked.");
    problems.addAll(NameFields.problems());
    return problems;
  }

  private static void note(List<String> problems, long count, String rest) {
    if (count > 0) {
      problems.add(count + rest);
    }
  }

  /** Switches the hooks off, and lets go of every task. */
  public void close() {
    KindHooks.listen();
    SubmissionHooks.listen(new SubmissionHooks());
    RunHooks.listen(new RunHooks());
    RejectionHooks.listen(new RejectionHooks());
    RemovalHooks.listen(new RemovalHooks());
    FutureHooks.listen(new FutureHooks());
    ThreadLocalHooks.listen(new ThreadLocalHooks.Listener());
    collector.wake();
    pools.forEachFollowed(PoolCapture::close);
  }
}
