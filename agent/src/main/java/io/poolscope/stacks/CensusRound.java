package io.poolscope.stacks;

import io.poolscope.jvm.Threads;
import io.poolscope.model.JvmState;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The live threads during one look at them all. */
final class CensusRound {
  /** The JVM visits every thread when it stops, waiting ones too. */
  private static final long NANOS_TO_PASS_A_THREAD = 10_000;

  final long now;
  final Map<Long, TrackedThread> threads;

  final FutureCompleters completers;
  private final ThreadProbe probe;
  private final Snapshot lastTick;
  private final boolean wasCrowded;
  private int running = -1;

  CensusRound(
      long now,
      Map<Long, TrackedThread> threads,
      ThreadProbe probe,
      Snapshot lastTick,
      FutureCompleters completers,
      boolean wasCrowded) {
    this.completers = completers;
    this.wasCrowded = wasCrowded;
    this.now = now;
    this.threads = threads;
    this.probe = probe;
    this.lastTick = lastTick;
  }

  @Nullable Thread thread(long id) {
    TrackedThread thread = threads.get(id);
    return thread == null ? null : thread.live;
  }

  /** The threads that run Java code, or wait for a core to do so. */
  private int running() {
    if (running < 0) {
      List<Long> ids = new ArrayList<>();
      for (TrackedThread thread : threads.values()) {
        if (thread.live != null
            && !thread.waitsInNativeCode()
            && Threads.stateOf(thread.live) == Thread.State.RUNNABLE) {
          ids.add(thread.id);
        }
      }
      running = ids.isEmpty() ? 0 : probe.computing(ids).size();
    }
    return running;
  }

  /** Whether too many threads are running to stop them all. */
  boolean isCrowded() {
    return StackDumps.isCrowd(running()) || wasCrowded;
  }

  boolean foundCrowd() {
    return StackDumps.isCrowd(running);
  }

  /** The longest that one stop of the JVM can really take now. */
  long nanosToStop() {
    return StackDumps.nanosToStop(running()) + threads.size() * NANOS_TO_PASS_A_THREAD;
  }

  /** The name of the thread's group or pool. */
  String rowOf(TrackedThread thread) {
    if (thread.group != null) {
      return ThreadGroups.nameOf(thread.group, name -> lastTick.pool(name) != null);
    }
    for (PoolSnapshot pool : lastTick.pools) {
      if (pool.workers.stream().anyMatch(worker -> worker.threadId == thread.id)) {
        return pool.name;
      }
    }
    return JvmState.NAME;
  }
}
