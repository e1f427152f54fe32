package io.poolscope.stacks;

import io.poolscope.model.Activity;
import io.poolscope.model.Cause;
import io.poolscope.model.LockHolder;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The stacks of some threads at one moment, with those of the threads whose locks they wait for. It
 * never outlives a tick.
 */
final class StackDumps {
  private static final int MAX_HOLDERS = 8;

  /** The JVM's own thread can wait behind every running one, a time slice each. */
  private static final long NANOS_TO_STOP_A_RUNNING_THREAD = 3_000_000;

  /** With this many threads in line for each core, a single stop would overrun the budget. */
  private static final int CROWD_FOR_EACH_CORE = 20;

  private final StackReader reader;
  private final Map<Long, ThreadDump> dumps;
  private final Map<Long, Activity> holding = new HashMap<>();

  /** The function finds a thread that the probe cannot read. */
  StackDumps(
      Set<Long> ids,
      ThreadProbe probe,
      StackReader reader,
      LongFunction<@Nullable Thread> threads) {
    this.reader = reader;
    dumps = new HashMap<>(probe.dump(ids));
    for (Long id : ids) {
      Thread thread = dumps.containsKey(id) ? null : threads.apply(id);
      if (thread != null) {
        dumps.put(id, ThreadDump.of(thread));
      }
    }
    Set<Long> holders = new HashSet<>();
    for (ThreadDump dump : dumps.values()) {
      if (dump.owner != null && !dumps.containsKey(dump.ownerId) && holders.size() < MAX_HOLDERS) {
        holders.add(dump.ownerId);
      }
    }
    if (!holders.isEmpty()) {
      dumps.putAll(probe.dump(holders));
    }
  }

  static boolean isCrowd(int runningThreads) {
    return runningThreads >= CROWD_FOR_EACH_CORE * Runtime.getRuntime().availableProcessors();
  }

  /** The longest that it can take to stop this many running threads. */
  static long nanosToStop(long runningThreads) {
    return runningThreads * NANOS_TO_STOP_A_RUNNING_THREAD;
  }

  /** What is known of a thread in a crowd, whose stack is not read. */
  static Activity stackless(boolean onCpu) {
    return new Activity(
        onCpu ? Cause.CPU : Cause.UNKNOWN, null, null, false, Collections.emptyList());
  }

  @Nullable ThreadDump of(long id) {
    return dumps.get(id);
  }

  boolean isBetweenTasks(ThreadDump dump) {
    return reader.isBetweenTasks(dump.stack);
  }

  Activity activity(ThreadDump dump, @Nullable Double cpuShare) {
    return reader.read(dump.state, dump.stack, cpuShare);
  }

  @Nullable LockHolder holder(ThreadDump waiter) {
    if (waiter.lock == null || waiter.owner == null) {
      return null;
    }
    ThreadDump owner = dumps.get(waiter.ownerId);
    Activity activity = null;
    if (owner != null && !waiter.lock.equals(owner.lock) && !isBetweenTasks(owner)) {
      activity = holding.computeIfAbsent(waiter.ownerId, id -> activity(owner, null));
    }
    return new LockHolder(waiter.lock, waiter.ownerId, waiter.owner, activity);
  }
}
