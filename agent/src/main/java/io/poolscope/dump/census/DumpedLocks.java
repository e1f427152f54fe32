package io.poolscope.dump.census;

import io.poolscope.dump.DumpedThread;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.Cause;
import io.poolscope.model.Deadlock;
import io.poolscope.stacks.DeadlockReader;
import io.poolscope.stacks.ThreadDump;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Who holds what in one dump, and the deadlocks that follow. */
final class DumpedLocks extends DeadlockReader {
  private static final int MAX_DEPTH = 4;

  private final Map<Long, Sighting> threads;
  private final Function<Sighting, String> rowOf;
  private final boolean listsEveryOwner;
  private final Map<String, Long> owners = new HashMap<>();
  private final Map<List<Object>, AwaitedThread> known = new HashMap<>();

  DumpedLocks(
      Map<Long, Sighting> threads, Function<Sighting, String> rowOf, boolean listsEveryOwner) {
    this.threads = threads;
    this.rowOf = rowOf;
    this.listsEveryOwner = listsEveryOwner;
    threads.forEach((id, each) -> each.thread.held.forEach(lock -> owners.put(lock, id)));
  }

  private long ownerOf(DumpedThread waiter) {
    long owner = waiter.ownerId >= 0 ? waiter.ownerId : owners.getOrDefault(waiter.awaited, -1L);
    return owner == waiter.id ? -1 : owner;
  }

  @Nullable AwaitedThread holderOf(Sighting waiter) {
    return holderOf(waiter, MAX_DEPTH);
  }

  private @Nullable AwaitedThread holderOf(Sighting waiter, int depth) {
    String lock = waiter.thread.awaited;
    if (lock == null || waiter.activity.cause != Cause.LOCK || depth == 0) {
      return null;
    }
    long id = ownerOf(waiter.thread);
    Sighting holder = threads.get(id);
    if (holder == null) {
      // A lock that is just changing hands has no owner either, but then its waiters move.
      return listsEveryOwner && waiter.isStill && lock.contains(".ReentrantLock$")
          ? new AwaitedThread(
              AwaitedThread.Role.HOLDS_LOCK,
              lock,
              id,
              "a thread",
              AwaitedThread.Presence.DEAD,
              null,
              null)
          : null;
    }
    List<Object> key = Arrays.asList(lock, id);
    AwaitedThread awaited = known.get(key);
    if (awaited == null) {
      boolean rests =
          waiter.state != Thread.State.BLOCKED
              && holder.state != Thread.State.RUNNABLE
              && (holder.role == Role.SPARE_WORKER
                  || (holder.activity.awaitsWork && holder.activity.path.frames.size() <= 1));
      awaited =
          new AwaitedThread(
              AwaitedThread.Role.HOLDS_LOCK,
              lock,
              id,
              holder.name(),
              rests ? AwaitedThread.Presence.IDLE : AwaitedThread.Presence.AT_WORK,
              rests ? null : holder.activity,
              rests ? null : holderOf(holder, depth - 1));
      known.put(key, awaited);
    }
    return awaited;
  }

  /**
   * One that something else might yet end counts only if it has lasted from the dump before. One
   * that was proven there stays until its threads move, since this dump may end before the JVM's
   * report.
   */
  List<Deadlock> deadlocks(List<Deadlock> before) {
    List<Deadlock> found = new ArrayList<>(cyclesOfLocks(idsOf(thread -> ownerOf(thread) >= 0)));
    Set<Long> awaitingClass = idsOf(thread -> thread.awaitsClass);
    if (!awaitingClass.isEmpty()) {
      found.addAll(onClasses(threads.keySet(), awaitingClass));
    }
    Set<Long> unmoved =
        idsOf(thread -> Objects.requireNonNull(threads.get(thread.id)).unmovedDumps > 0);
    Predicate<Deadlock> hasLasted =
        deadlock -> deadlock.members.stream().allMatch(member -> unmoved.contains(member.threadId));
    found.removeIf(deadlock -> !deadlock.proven && !hasLasted.test(deadlock));
    Set<Long> listed = new HashSet<>();
    found.forEach(deadlock -> deadlock.members.forEach(member -> listed.add(member.threadId)));
    before.stream()
        .filter(deadlock -> deadlock.proven && hasLasted.test(deadlock))
        .filter(
            deadlock -> deadlock.members.stream().noneMatch(each -> listed.contains(each.threadId)))
        .forEach(found::add);
    return found;
  }

  private Set<Long> idsOf(Predicate<DumpedThread> test) {
    return threads.values().stream()
        .map(each -> each.thread)
        .filter(test)
        .map(thread -> thread.id)
        .collect(Collectors.toSet());
  }

  @Override
  protected @Nullable ThreadDump dumpOf(long id) {
    Sighting each = threads.get(id);
    return each == null
        ? null
        : new ThreadDump(
            id, each.state, each.thread.stack, each.thread.awaited, ownerOf(each.thread), null);
  }

  @Override
  protected Deadlock.@Nullable Member member(long id, @Nullable String initializer) {
    Sighting each = threads.get(id);
    return each == null
        ? null
        : new Deadlock.Member(
            id,
            each.name(),
            rowOf.apply(each),
            each.activity,
            each.holder,
            initializer,
            each.thread.awaitsClass);
  }
}
