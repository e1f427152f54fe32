package io.poolscope.collect;

import io.poolscope.aggregate.Rows;
import io.poolscope.bootstrap.ForkJoinHooks;
import io.poolscope.bootstrap.FutureHooks;
import io.poolscope.bootstrap.HookErrors;
import io.poolscope.bootstrap.KindHooks;
import io.poolscope.bootstrap.PoolHooks;
import io.poolscope.bootstrap.ThreadLocalHooks;
import io.poolscope.capture.FutureListener;
import io.poolscope.capture.HookProbe;
import io.poolscope.capture.KindListener;
import io.poolscope.capture.NonWorkerRuns;
import io.poolscope.capture.PoolCapture;
import io.poolscope.capture.PoolListener;
import io.poolscope.capture.PoolTable;
import io.poolscope.capture.ThreadLocalListener;
import io.poolscope.capture.TimingHandover;
import io.poolscope.capture.WorkerCapture;
import io.poolscope.capture.WorkerTable;
import io.poolscope.capture.failure.DroppedFutureCounters;
import io.poolscope.capture.failure.Failures;
import io.poolscope.capture.threadlocal.Leftovers;
import io.poolscope.kind.forkjoin.ForkJoinListener;
import io.poolscope.model.BusinessNames;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Snapshot;
import io.poolscope.pool.LivePools;
import io.poolscope.pool.PoolDiscovery;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The recording side as a whole: listens to the hooks and turns what they write into snapshots. */
public final class CollectorLoop {
  private static final long TICK_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final long startNanos = System.nanoTime();
  private final TimingHandover handover = new TimingHandover();
  private final Failures failures = new Failures(handover::wake);
  private final DroppedFutureCounters drops = new DroppedFutureCounters();
  private final @Nullable Leftovers leftovers;
  private final PoolTable pools;
  private final ForkJoinListener forkJoin;
  private final BiFunction<Class<?>, String, @Nullable Integer> firstLine;
  private final AtomicLong missedTicks = new AtomicLong();
  private volatile boolean closed;

  // Made on first use, so that the host's main does not wait for them.
  private @Nullable Collector collector;
  private @Nullable Boolean hooksFire;

  public CollectorLoop(
      boolean timeEveryTask,
      boolean threadLocals,
      BiFunction<Class<?>, String, @Nullable Integer> firstLine) {
    this.firstLine = firstLine;
    leftovers = threadLocals ? new Leftovers() : null;
    // How deep a queue can be with every task in it stamped, at about 100 bytes each.
    int fullDepth =
        timeEveryTask
            ? (int) Math.max(4096, Math.min(1 << 20, Runtime.getRuntime().maxMemory() >> 12))
            : 4096;
    pools = new PoolTable(handover, fullDepth);
    NonWorkerRuns nonWorkerRuns = new NonWorkerRuns(handover);
    FutureListener futures = new FutureListener(nonWorkerRuns, failures, drops);
    // The first calls of a method handle spin classes, which must not happen inside ThreadLocal.
    for (int i = 0; i < 200; i++) {
      WorkerTable.current();
    }
    HookErrors.reset();
    PoolListener runs =
        new PoolListener(pools, nonWorkerRuns, handover, futures, leftovers, timeEveryTask);
    forkJoin = new ForkJoinListener(pools, nonWorkerRuns, runs, futures, failures);
    KindListener kinds = new KindListener(pools, nonWorkerRuns, runs, futures, failures);
    // What happens inside a task comes first, so that no task is seen in part.
    if (threadLocals) {
      ThreadLocalHooks.listen(new ThreadLocalListener());
    }
    FutureHooks.listen(futures);
    PoolHooks.listen(runs);
    ForkJoinHooks.listen(forkJoin);
    KindHooks.listen(kinds);
  }

  /** After the weaving, so that no task starts between the two unseen. */
  public void adoptExistingPools() {
    for (Object pool : PoolDiscovery.existingPools()) {
      PoolCapture capture = pools.recordOf(pool);
      // A fork-join worker that seems idle may be in a forked task.
      if (capture != null && leftovers != null && !(pool instanceof ForkJoinPool)) {
        for (WorkerCapture worker : capture.workers) {
          Thread thread = worker.thread.get();
          int run = worker.run;
          if (thread != null && !worker.isBusy()) {
            leftovers.noteOlderThanAgent(thread, capture.origin(), () -> worker.run != run);
          }
        }
      }
    }
  }

  /** Waits until that time, or until the hooks have work for the collector that cannot wait. */
  public void awaitWork(long untilNanos) {
    handover.wakes(Thread.currentThread());
    LockSupport.parkNanos(untilNanos - System.nanoTime());
  }

  /** Collects once a second until {@link #close}. */
  public void run(Consumer<Snapshot> onTick, Runnable afterShortage) {
    handover.wakes(Thread.currentThread());
    long next = startNanos + TICK_NANOS;
    boolean ranShort = false;
    while (!closed) {
      long late = System.nanoTime() - next;
      try {
        hooksFire();
        if (late >= 0) {
          next += (late / TICK_NANOS + 1) * TICK_NANOS;
          long exhausted = HookErrors.exhausted();
          if (ranShort || handover.isHeapShort()) {
            collector().recover();
            afterShortage.run();
          }
          forkJoin.sweep();
          onTick.accept(collector().tick());
          handover.noteRoomSince(exhausted);
          ranShort = false;
        } else if (!ranShort) {
          forkJoin.sweepIfDue();
          collector().catchUp();
        }
      } catch (VirtualMachineError | BootstrapMethodError shortage) {
        // The hooks' counts wait for a tick that has room.
        ranShort = true;
        missedTicks.incrementAndGet();
        next = System.nanoTime() + TICK_NANOS;
      }
      LockSupport.parkNanos(next - System.nanoTime());
      // An interrupt from the host would turn the park into a spin.
      Thread.interrupted();
    }
  }

  public Snapshot snapshot() {
    forkJoin.sweepIfDue();
    return collector().snapshot(false);
  }

  public Snapshot finalSnapshot() {
    forkJoin.sweepIfDue();
    if (leftovers != null) {
      leftovers.tick();
    }
    return collector().snapshot(true);
  }

  public LivePools pools() {
    return collector();
  }

  public void rename(BusinessNames names) {
    collector().rename(names);
  }

  public long hookErrors() {
    return HookErrors.bugs();
  }

  public List<String> problems() {
    List<String> problems = collector().problems();
    if (!hooksFire()) {
      problems.add(
          "Thread pools are not measured: the hooks do not fire. Another agent may have undone them.");
    }
    note(
        problems,
        HookErrors.bugs(),
        " hook calls failed, the first with " + HookErrors.first() + "; figures may be short.");
    note(
        problems,
        HookErrors.exhausted(),
        " hook calls were cut short because the JVM ran out of heap or stack; figures may be short.");
    note(
        problems,
        missedTicks.get(),
        " times the JVM had no heap for the agent's look at the pools; rates, timings and findings have gaps.");
    note(
        problems,
        pools.overflowed.get(),
        " pools were made while "
            + PoolTable.MAX_FOLLOWED
            + " others were in use; their tasks are summed under "
            + PoolSnapshot.OTHER
            + ".");
    note(
        problems,
        handover.droppedSamples(),
        " timings were dropped because they came faster than they could be merged; counts are exact.");
    note(
        problems,
        failures.unfollowed(),
        " failures came while too many others were unread; it is unknown whether they were swallowed.");
    note(
        problems,
        leftovers == null ? 0 : leftovers.dropped(),
        " values left in ThreadLocals were not looked into because too many others are listed.");
    return problems;
  }

  public void close() {
    closed = true;
    PoolHooks.listen(new PoolHooks.Listener());
    FutureHooks.listen(new FutureHooks.Listener());
    ForkJoinHooks.listen(new ForkJoinHooks.Listener());
    KindHooks.listen(new KindHooks.Listener());
    ThreadLocalHooks.listen(new ThreadLocalHooks.Listener());
    handover.wake();
  }

  private static void note(List<String> problems, long count, String rest) {
    if (count > 0) {
      problems.add(count + rest);
    }
  }

  private synchronized Collector collector() {
    if (collector == null) {
      collector =
          new Collector(
              pools, handover, failures, drops, leftovers, new Rows(firstLine), startNanos);
    }
    return collector;
  }

  private synchronized boolean hooksFire() {
    if (hooksFire == null) {
      hooksFire = closed || HookProbe.hooksFire(pools);
    }
    return hooksFire;
  }
}
