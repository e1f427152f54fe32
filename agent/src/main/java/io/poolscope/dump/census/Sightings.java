package io.poolscope.dump.census;

import io.poolscope.dump.Dump;
import io.poolscope.dump.DumpedThread;
import io.poolscope.jvm.Frames;
import io.poolscope.model.Activity;
import io.poolscope.stacks.StackReader;
import io.poolscope.stacks.ThreadDump;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one dump after another. A stack is judged once, however many threads have it. */
final class Sightings {
  private static final Pattern WAITS = Pattern.compile("park.*|wait0?|sleep.*");

  /**
   * So many at one line that is no call of native code have not all been caught there by chance.
   */
  private static final int AT_ONE_MONITOR = 3;

  /** Windows counts CPU time in steps of 15.6 ms, in which a thread can make many calls unseen. */
  private static final long COARSE_NANOS = 10_000_000;

  private final StackReader reader;
  private final IdentityHashMap<StackTraceElement[], Role> roles = new IdentityHashMap<>();
  private final IdentityHashMap<StackTraceElement[], Map<List<Object>, Activity>> activities =
      new IdentityHashMap<>();
  private Map<Long, Sighting> before = Collections.emptyMap();

  Sightings(StackReader reader) {
    this.reader = reader;
  }

  static boolean hasExactCpuTimes(Dump dump) {
    return dump.threads.values().stream()
        .anyMatch(thread -> thread.cpuNanos > 0 && thread.cpuNanos < COARSE_NANOS);
  }

  /** By thread id. Threads that a dump has lost by being cut short stay as they were. */
  Map<Long, Sighting> in(Dump dump, long millis) {
    boolean cpuIsExact = hasExactCpuTimes(dump);
    Map<StackTraceElement, Integer> onTop = new HashMap<>();
    dump.threads.values().stream()
        .filter(thread -> thread.state == null && thread.stack.length > 0)
        .forEach(thread -> onTop.merge(thread.stack[0], 1, Integer::sum));
    Map<DumpedThread, Activity> doing = new LinkedHashMap<>();
    boolean hasEventLoops = false;
    for (DumpedThread thread : dump.threads.values()) {
      doing.put(thread, activityOf(thread, stateOf(thread, onTop), millis));
      hasEventLoops |= roleOf(thread) == Role.EVENT_LOOP;
    }
    DumpedFutures futures = new DumpedFutures(new HashSet<>(doing.values()), hasEventLoops);
    Map<Long, Sighting> all = new LinkedHashMap<>(dump.isWhole ? Collections.emptyMap() : before);
    doing.forEach(
        (thread, activity) ->
            all.put(
                thread.id,
                new Sighting(
                    thread,
                    stateOf(thread, onTop),
                    millis,
                    roleOf(thread),
                    futures.settle(activity),
                    before.get(thread.id),
                    cpuIsExact)));
    before = all;
    return all;
  }

  private Role roleOf(DumpedThread thread) {
    return roles.computeIfAbsent(thread.stack, stack -> Role.of(stack, reader));
  }

  /** Before JDK 25, Thread.dump_to_file gives none, and it is guessed. */
  private static Thread.State stateOf(DumpedThread thread, Map<StackTraceElement, Integer> onTop) {
    if (thread.state != null) {
      return thread.state;
    }
    StackTraceElement[] stack = thread.stack;
    if (stack.length == 0) {
      return Thread.State.RUNNABLE;
    }
    if (Frames.isJdk(stack[0].getClassName())
        && WAITS.matcher(stack[0].getMethodName()).matches()) {
      return Thread.State.WAITING;
    }
    return !stack[0].isNativeMethod() && onTop.getOrDefault(stack[0], 0) >= AT_ONE_MONITOR
        ? Thread.State.BLOCKED
        : Thread.State.RUNNABLE;
  }

  /** In a few steps only, so that threads can share what is made of it. */
  private static @Nullable Double cpuShare(
      DumpedThread thread, @Nullable Sighting then, long millis) {
    // With no state, a thread in Java code may as well be blocked, and so is not said to compute.
    if (thread.awaitsClass || (thread.state == null && !thread.stack[0].isNativeMethod())) {
      return 0.0;
    }
    if (then == null || then.thread.cpuNanos < 0 || thread.cpuNanos < 0 || millis <= then.millis) {
      return null;
    }
    double share = (thread.cpuNanos - then.thread.cpuNanos) / 1e6 / (millis - then.millis);
    return share <= 0 ? 0 : Math.max(0.01, Math.floor(share * 20) / 20);
  }

  private Activity activityOf(DumpedThread thread, Thread.State state, long millis) {
    if (thread.stack.length == 0) {
      return Activity.BETWEEN_TASKS;
    }
    Double cpuShare =
        state == Thread.State.RUNNABLE ? cpuShare(thread, before.get(thread.id), millis) : null;
    String monitor = thread.held.isEmpty() ? "" : thread.held.get(0).split("@", 2)[0];
    return activities
        .computeIfAbsent(thread.stack, stack -> new HashMap<>(2))
        .computeIfAbsent(
            Arrays.asList(state, cpuShare, monitor),
            key -> {
              ThreadDump dump = new ThreadDump(thread.id, state, thread.stack, null, -1, null);
              dump.findChildPipe(Stream.of(monitor));
              return dump.read(reader, cpuShare);
            });
  }
}
