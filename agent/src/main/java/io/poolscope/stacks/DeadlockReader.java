package io.poolscope.stacks;

import io.poolscope.jvm.Frames;
import io.poolscope.model.Activity;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.Deadlock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads who waits for whom from the stacks of threads that stand still. */
final class DeadlockReader {
  /** The native methods that wait for a class in the JVM itself. */
  private static final Pattern INITIALIZES =
      Pattern.compile("forName0|ensureClassInitialized0?|newInstance0|allocateInstance|invoke0");

  private static final int MAX_WAITERS_TOLD = 4;

  private final StackDumps dumps;
  private final CensusRound round;

  DeadlockReader(StackDumps dumps, CensusRound round) {
    this.dumps = dumps;
    this.round = round;
  }

  List<Deadlock> cyclesOfLocks(Set<Long> ids) {
    List<Deadlock> cycles = new ArrayList<>();
    Set<Long> passed = new HashSet<>();
    for (Long first : new TreeSet<>(ids)) {
      List<Long> path = new ArrayList<>();
      long at = first;
      for (ThreadDump dump; (dump = dumps.of(at)) != null && passed.add(at); at = dump.ownerId) {
        path.add(at);
      }
      List<Long> cycle =
          path.contains(at) ? path.subList(path.indexOf(at), path.size()) : Collections.emptyList();
      if (cycle.size() > 1) {
        cycles.add(describe(cycle, cycle.stream().noneMatch(this::hasTimeout)));
      }
    }
    return cycles;
  }

  /** For a thread that uses no CPU. */
  boolean awaitsClass(long id) {
    ThreadDump dump = dumps.of(id);
    return dump != null
        && dump.state == Thread.State.RUNNABLE
        && dump.stack.length > 0
        && (!dump.stack[0].isNativeMethod()
            || INITIALIZES.matcher(dump.stack[0].getMethodName()).matches());
  }

  /**
   * The JVM does not say which class a thread waits for. So it is a deadlock if initializers wait
   * for classes and no other is at work, or if one waits for a lock of a thread that does. It
   * probably is if one waits for a task.
   */
  List<Deadlock> onClasses(Set<Long> ids, Set<Long> awaitingClass) {
    List<Deadlock> found = new ArrayList<>();
    Set<Long> crossed = new TreeSet<>();
    Set<Long> awaitingTask = new TreeSet<>();
    boolean anyAtWork = false;
    for (Long id : ids) {
      ThreadDump dump = dumps.of(id);
      if (dump == null || initializerIn(dump) == null) {
        continue;
      }
      if (awaitingClass.contains(id)) {
        crossed.add(id);
      } else if (awaitingClass.contains(dump.ownerId)) {
        found.add(describe(Arrays.asList(id, dump.ownerId), !hasTimeout(id)));
      } else if (dump.state == Thread.State.WAITING) {
        awaitingTask.add(id);
      } else {
        anyAtWork = true;
      }
    }
    // Those that wait for a class may all be behind that one, which is merely slow.
    if (anyAtWork) {
      return found;
    }
    Set<Long> waiters = new TreeSet<>(awaitingClass);
    if (crossed.size() > 1) {
      found.add(describe(crossed, awaitingTask.isEmpty()));
      waiters.removeAll(crossed);
    }
    if (!awaitingTask.isEmpty() && !waiters.isEmpty()) {
      List<Long> members = new ArrayList<>(awaitingTask);
      waiters.stream().limit(MAX_WAITERS_TOLD).forEach(members::add);
      found.add(describe(members, false));
    }
    return found;
  }

  private boolean hasTimeout(long id) {
    ThreadDump dump = dumps.of(id);
    return dump != null && dump.state == Thread.State.TIMED_WAITING;
  }

  private static @Nullable String initializerIn(@Nullable ThreadDump dump) {
    for (int i = 0; dump != null && i < dump.stack.length; i++) {
      if (dump.stack[i].getMethodName().equals("<clinit>")) {
        return Frames.spell(dump.stack[i]);
      }
    }
    return null;
  }

  private Deadlock describe(Collection<Long> ids, boolean proven) {
    List<Deadlock.Member> members = new ArrayList<>();
    for (Long id : ids) {
      ThreadDump dump = dumps.of(id);
      TrackedThread thread = round.threads.get(id);
      if (dump != null && thread != null && thread.live != null) {
        Activity activity = dumps.activity(dump, 0.0);
        members.add(
            new Deadlock.Member(
                id,
                thread.live.getName(),
                round.rowOf(thread),
                activity,
                AwaitedThread.ifHolder(dumps.holder(id, dump, activity)),
                initializerIn(dump),
                awaitsClass(id)));
      }
    }
    return new Deadlock(members, proven);
  }
}
