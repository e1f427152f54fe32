package io.poolscope.stacks;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.model.Deadlock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.LockSupport;

/**
 * Finds deadlocks. It stops the JVM only after threads have newly come to stand where they could be
 * in one.
 */
final class DeadlockSearch {
  private static final double PAUSE_SHARE = 0.0005;
  private static final int STILL_LOOKS = 2;
  private static final int MAX_STACKS = 512;
  private static final double CPU_SHARE_OF_A_WAKE = 0.001;

  final TimeBudget budget = new TimeBudget(PAUSE_SHARE);

  private final ThreadProbe probe;
  private final StackReader reader;
  private final List<Deadlock> found = new ArrayList<>();

  /**
   * Those that were last seen to wait for a class. Its initializer can come to stand later than
   * they did.
   */
  private final Set<Long> awaitingClass = new HashSet<>();

  DeadlockSearch(ThreadProbe probe, StackReader reader) {
    this.probe = probe;
    this.reader = reader;
  }

  /** The deadlocks that hold now. */
  List<Deadlock> search(CensusRound round) {
    List<Deadlock> doubted = new ArrayList<>(found);
    doubted.removeIf(
        deadlock ->
            deadlock.members.stream()
                .noneMatch(member -> hasLeft(round, member.threadId, deadlock)));
    found.removeAll(doubted);
    awaitingClass.removeIf(id -> hasMoved(round, id));
    doubted.forEach(deadlock -> keepIfOnClasses(deadlock, round));
    List<TrackedThread> still = new ArrayList<>();
    List<Long> runnable = new ArrayList<>();
    int onLocks = 0;
    boolean newOnLock = false;
    boolean anyNew = false;
    for (TrackedThread thread : round.threads.values()) {
      if (thread.stillLooks >= STILL_LOOKS) {
        boolean onLock = thread.live != null && awaitsLock(thread.live, thread.state);
        still.add(thread);
        onLocks += onLock ? 1 : 0;
        newOnLock |= onLock && !thread.searched;
        anyNew |= !thread.searched;
        if (thread.state == Thread.State.RUNNABLE && !thread.searched) {
          runnable.add(thread.id);
        }
      }
    }
    if (anyNew && budget.allows(round.now) && !round.isCrowded()) {
      // The JVM calls a thread that waits for a class runnable, and not in native code.
      Set<Long> outsideNative =
          runnable.isEmpty() ? Collections.emptySet() : probe.computing(runnable);
      look(round, onLocks > 1 && newOnLock, outsideNative);
      still.forEach(thread -> thread.searched = true);
    }
    return new ArrayList<>(found);
  }

  /**
   * A member can wake for no reason, or have been taken for one while it only lacked a core. The
   * next full search may be minutes away, so the few stacks of these are read at once.
   */
  private void keepIfOnClasses(Deadlock deadlock, CensusRound round) {
    if (deadlock.members.stream().noneMatch(member -> member.awaitsClass)) {
      return;
    }
    long start = System.nanoTime();
    Set<Long> ids = new HashSet<>();
    deadlock.members.forEach(member -> ids.add(member.threadId));
    LiveDeadlockReader stacks =
        new LiveDeadlockReader(new StackDumps(ids, probe, reader, round::thread), round);
    for (Deadlock.Member member : deadlock.members) {
      if (member.awaitsClass
          && hasHardlyRun(round, member.threadId)
          && stacks.awaitsClass(member.threadId)) {
        awaitingClass.add(member.threadId);
      }
    }
    Set<Long> waiters = new HashSet<>(awaitingClass);
    waiters.retainAll(ids);
    stacks.onClasses(ids, waiters).forEach(this::add);
    budget.charge(System.nanoTime() - start, round.nanosToStop());
  }

  private static boolean hasHardlyRun(CensusRound round, long id) {
    TrackedThread thread = round.threads.get(id);
    Double share = thread == null ? null : thread.cpuShare;
    return share != null && share < CPU_SHARE_OF_A_WAKE;
  }

  /** On a monitor, or parked on a lock that has an owner. */
  static boolean awaitsLock(Thread thread, Thread.State state) {
    Object blocker = LockSupport.getBlocker(thread);
    return state == Thread.State.BLOCKED
        || (blocker instanceof AbstractOwnableSynchronizer
            && PrivateFields.read(blocker, "exclusiveOwnerThread") != null);
  }

  /**
   * A thread wakes now and then to look at its monitor, which can pass for a move. Only another
   * member can free it.
   */
  private static boolean hasLeft(CensusRound round, long id, Deadlock deadlock) {
    TrackedThread thread = round.threads.get(id);
    return !(deadlock.proven && thread != null && thread.state == Thread.State.BLOCKED)
        && hasMoved(round, id);
  }

  private static boolean hasMoved(CensusRound round, long id) {
    TrackedThread thread = round.threads.get(id);
    return thread == null || thread.stillLooks == 0;
  }

  private void look(CensusRound round, boolean forLocks, Set<Long> outsideNative) {
    long start = System.nanoTime();
    Set<Long> ids = new HashSet<>(outsideNative);
    if (forLocks) {
      probe.deadlocked().stream().limit(MAX_STACKS).forEach(ids::add);
    }
    if (!ids.isEmpty()) {
      StackDumps dumps = new StackDumps(ids, probe, reader, round::thread);
      LiveDeadlockReader stacks = new LiveDeadlockReader(dumps, round);
      stacks.cyclesOfLocks(ids).forEach(this::add);
      outsideNative.stream().filter(stacks::awaitsClass).forEach(awaitingClass::add);
    }
    if (!awaitingClass.isEmpty()) {
      // Where not all fit, the oldest threads come first: classes are mostly initialized at the
      // start.
      Set<Long> all = new HashSet<>(awaitingClass);
      round.threads.keySet().stream().sorted().limit(MAX_STACKS).forEach(all::add);
      new LiveDeadlockReader(new StackDumps(all, probe, reader, round::thread), round)
          .onClasses(all, awaitingClass)
          .forEach(this::add);
    }
    if (forLocks || !ids.isEmpty() || !awaitingClass.isEmpty()) {
      budget.charge(System.nanoTime() - start, round.nanosToStop());
    }
  }

  private void add(Deadlock deadlock) {
    Set<Long> ids = new HashSet<>();
    deadlock.members.forEach(member -> ids.add(member.threadId));
    found.removeIf(
        known -> known.members.stream().anyMatch(member -> ids.contains(member.threadId)));
    if (ids.size() > 1) {
      found.add(deadlock);
    }
  }
}
