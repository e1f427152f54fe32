package io.poolscope.collect;

import io.poolscope.aggregate.Aggregator;
import io.poolscope.application.ApplicationSearch;
import io.poolscope.bootstrap.HookErrors;
import io.poolscope.capture.Capture;
import io.poolscope.capture.HookProbe;
import io.poolscope.capture.WorkerTable;
import io.poolscope.memory.MemoryBudget;
import io.poolscope.model.Bucket;
import io.poolscope.model.BusinessNames;
import io.poolscope.model.Snapshot;
import io.poolscope.pool.LivePools;
import io.poolscope.pool.PoolCatalog;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the collector once a second, and sooner when the hooks ask for it. */
public final class CollectorLoop {
  private static final long TICK_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final long startNanos = System.nanoTime();
  private final Capture capture;
  private final PoolCatalog catalog;
  private final ApplicationSearch application;
  private final BiFunction<Class<?>, String, @Nullable Integer> firstLine;
  private final AtomicLong missedTicks = new AtomicLong();
  private final Pacer pacer = new Pacer();
  private volatile boolean closed;

  // Made on first use, so that the host's main does not wait for them.
  private @Nullable Collector collector;
  private @Nullable Boolean hooksFire;

  public CollectorLoop(
      Capture capture,
      PoolCatalog catalog,
      BiFunction<Class<?>, String, @Nullable Integer> firstLine,
      ApplicationSearch application) {
    this.application = application;
    this.capture = capture;
    this.catalog = catalog;
    this.firstLine = firstLine;
  }

  /** Waits until that time, or until the hooks have work for the collector that cannot wait. */
  public void awaitWork(long untilNanos) {
    capture.collector.wakes(Thread.currentThread());
    LockSupport.parkNanos(untilNanos - System.nanoTime());
  }

  /** A tick's one urgent job. Until the loop runs, whoever waits for it does this. */
  public void releaseTasks() {
    capture.pools.releaseTasks();
  }

  /**
   * Collects once a second until {@link #close}. Between two ticks, ever at another moment, it
   * calls back too.
   */
  public void run(Consumer<Snapshot> onTick, Runnable betweenTicks, Runnable afterShortage) {
    capture.collector.wakes(Thread.currentThread());
    long next = startNanos + TICK_NANOS;
    boolean ranShort = false;
    long between = next;
    boolean isBetweenDue = false;
    while (!closed) {
      long late = System.nanoTime() - next;
      try {
        if (late >= 0) {
          releaseTasks();
        }
        hooksFire();
        if (isBetweenDue && System.nanoTime() - between >= 0) {
          isBetweenDue = false;
          if (!capture.collector.isHeapShort()) {
            betweenTicks.run();
          }
        } else if (late >= 0) {
          next += (late / TICK_NANOS + 1) * TICK_NANOS;
          long exhausted = HookErrors.exhausted();
          if (ranShort || capture.collector.isHeapShort()) {
            collector().recover();
            afterShortage.run();
          }
          onTick.accept(collector().tick());
          capture.collector.noteRoomSince(exhausted);
          ranShort = false;
          between = next - (long) (pacer.nextPhase() * TICK_NANOS);
          isBetweenDue = true;
        } else if (!ranShort) {
          collector().catchUp();
        }
      } catch (VirtualMachineError | BootstrapMethodError shortage) {
        // The hooks' counts wait for a tick that has room.
        ranShort = true;
        missedTicks.incrementAndGet();
        releaseTasks();
        next = System.nanoTime() + TICK_NANOS;
      }
      pacer.parkUntil(isBetweenDue ? between : next);
    }
  }

  public long observedMillis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
  }

  /** For the collector's own thread: how long, in all, it could not run when it was due to. */
  public long overdueMillis() {
    return pacer.overdueMillis();
  }

  /** Whether this thread is a worker of a known pool. */
  public boolean isWorker(long threadId) {
    return WorkerTable.of(threadId) != null;
  }

  public Snapshot snapshot() {
    return collector().snapshot(false);
  }

  /** At JVM exit, when every unread failure counts as swallowed. */
  public Snapshot finalSnapshot() {
    if (capture.leftovers != null) {
      capture.leftovers.tick(application::packages);
    }
    return collector().snapshot(true);
  }

  public LivePools pools() {
    return collector();
  }

  public Map<String, List<Bucket>> takeWaits(Set<String> rows) {
    return collector().takeWaits(rows);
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
    problems.addAll(capture.problems());
    if (missedTicks.get() > 0) {
      problems.add(
          missedTicks.get()
              + " times the JVM had no heap for the agent's look at the pools; rates, timings and findings have gaps.");
    }
    problems.addAll(MemoryBudget.problems());
    return problems;
  }

  public void close() {
    closed = true;
    capture.close();
  }

  private synchronized Collector collector() {
    if (collector == null) {
      collector =
          new Collector(
              capture,
              catalog,
              application::packages,
              new Aggregator(firstLine, startNanos),
              startNanos);
    }
    return collector;
  }

  private synchronized boolean hooksFire() {
    if (hooksFire == null) {
      hooksFire = closed || HookProbe.hooksFire(capture.pools);
    }
    return hooksFire;
  }
}
