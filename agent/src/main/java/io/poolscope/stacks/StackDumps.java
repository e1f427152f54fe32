package io.poolscope.stacks;

import io.poolscope.jvm.Threads;
import io.poolscope.model.Activity;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.Cause;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The stacks of some threads at one moment. It never outlives a tick. */
final class StackDumps {
  /** The JVM's own thread can wait behind every running one, a time slice each. */
  private static final long NANOS_TO_STOP_A_RUNNING_THREAD = 3_000_000;

  /** With this many threads in line for each core, a single stop would overrun the budget. */
  private static final int CROWD_FOR_EACH_CORE = 20;

  private final ThreadProbe probe;
  private final StackReader reader;
  private final LongFunction<@Nullable Thread> threads;
  private final Map<Long, ThreadDump> dumps = new HashMap<>();
  private final AwaitedThreads awaited;
  private long nanos;

  /** The function finds a live thread by its id. */
  StackDumps(
      Set<Long> ids,
      ThreadProbe probe,
      StackReader reader,
      LongFunction<@Nullable Thread> threads) {
    this.probe = probe;
    this.reader = reader;
    this.threads = threads;
    awaited = new AwaitedThreads(reader, this::ofAnother);
    take(ids, threads);
  }

  private void take(Set<Long> ids, LongFunction<@Nullable Thread> unreadable) {
    long start = System.nanoTime();
    dumps.putAll(probe.dump(ids));
    for (Long id : ids) {
      Thread thread = dumps.containsKey(id) ? null : unreadable.apply(id);
      if (thread != null) {
        dumps.put(id, ThreadDump.of(thread));
      }
    }
    nanos += System.nanoTime() - start;
  }

  private @Nullable ThreadDump ofAnother(Thread thread) {
    long id = Threads.idOf(thread);
    if (!dumps.containsKey(id)) {
      take(Collections.singleton(id), unused -> thread);
    }
    return dumps.get(id);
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

  /** The time that its stops have taken so far. Asking for a holder can take another. */
  long nanos() {
    return nanos;
  }

  @Nullable ThreadDump of(long id) {
    return dumps.get(id);
  }

  boolean isBetweenTasks(ThreadDump dump) {
    return reader.isBetweenTasks(dump.stack);
  }

  Activity activity(ThreadDump dump, @Nullable Double cpuShare) {
    return dump.read(reader, cpuShare);
  }

  /** The one thread that this one waits for, if that can be told. */
  @Nullable AwaitedThread holder(long id, ThreadDump dump, Activity activity) {
    return awaited.of(threads.apply(id), dump, activity);
  }
}
