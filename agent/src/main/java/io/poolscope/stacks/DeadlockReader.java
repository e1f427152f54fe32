package io.poolscope.stacks;

import io.poolscope.jvm.Frames;
import io.poolscope.model.Deadlock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads who waits for whom from the stacks of threads that stand still. */
public abstract class DeadlockReader {
  private static final int MAX_WAITERS_TOLD = 4;

  protected abstract @Nullable ThreadDump dumpOf(long id);

  /** Null if the thread is gone. The initializer is the frame of the static one that it is in. */
  protected abstract Deadlock.@Nullable Member member(long id, @Nullable String initializer);

  public final List<Deadlock> cyclesOfLocks(Set<Long> ids) {
    List<Deadlock> cycles = new ArrayList<>();
    Set<Long> passed = new HashSet<>();
    for (Long first : new TreeSet<>(ids)) {
      List<Long> path = new ArrayList<>();
      long at = first;
      for (ThreadDump dump; (dump = dumpOf(at)) != null && passed.add(at); at = dump.ownerId) {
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

  /**
   * The JVM does not say which class a thread waits for. So it is a deadlock if initializers wait
   * for classes and no other is at work, or if one waits for a lock of a thread that does. It
   * probably is if one waits for a task.
   */
  public final List<Deadlock> onClasses(Set<Long> ids, Set<Long> awaitingClass) {
    List<Deadlock> found = new ArrayList<>();
    Set<Long> crossed = new TreeSet<>();
    Set<Long> awaitingTask = new TreeSet<>();
    boolean anyAtWork = false;
    for (Long id : ids) {
      ThreadDump dump = dumpOf(id);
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
    ThreadDump dump = dumpOf(id);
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
      Deadlock.Member member = member(id, initializerIn(dumpOf(id)));
      if (member != null) {
        members.add(member);
      }
    }
    return new Deadlock(members, proven);
  }
}
