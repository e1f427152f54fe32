package io.poolscope.stacks;

import io.poolscope.model.Activity;
import io.poolscope.model.AwaitedThread;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Reads a sample of each group's stacks, within a budget of pause time. */
final class GroupStacks {
  private static final int MAX_STACKS = 32;
  private static final int MAX_STACKS_WITH_TIME_TO_SPARE = 128;

  /** While nobody looks, only a thread that has stood still for this long is worth a stop. */
  private static final long SETTLED_MILLIS = 8000;

  /** The lock can change hands while its waiter stands still. */
  private static final long HOLDER_VALID_MILLIS = 5000;

  /** No stack was read in the last round, because too many threads were running. */
  boolean crowded;

  private final ThreadProbe probe;
  private final StackReader reader;
  private final Pins pins;
  private final SplittableRandom random = new SplittableRandom(1);

  GroupStacks(ThreadProbe probe, StackReader reader, Pins pins) {
    this.pins = pins;
    this.probe = probe;
    this.reader = reader;
  }

  /** Of every group that has moved if asked to, and else only of those under pressure. */
  void read(List<GroupHistory> groups, boolean ofEveryGroup, CensusRound round, TimeBudget budget) {
    List<Deque<TrackedThread>> lines = new ArrayList<>();
    for (GroupHistory group : groups) {
      if (!group.isOfAgent() && !group.isEmpty() && !group.hasVirtualStacks()) {
        lines.addAll(unread(group, ofEveryGroup || group.isUnderPressure(), round.now));
      }
    }
    Map<Long, TrackedThread> chosen =
        choose(lines, budget.hasPlenty() ? MAX_STACKS_WITH_TIME_TO_SPARE : MAX_STACKS);
    crowded = !chosen.isEmpty() && round.isCrowded();
    if (crowded) {
      // Those that wait keep what is known of them.
      Set<Long> onCpu = probe.computing(chosen.keySet());
      onCpu.forEach(
          id ->
              note(
                  chosen.get(id),
                  StackDumps.stackless(true),
                  Thread.State.RUNNABLE,
                  null,
                  round.now));
    } else if (!chosen.isEmpty()) {

      StackDumps dumps = new StackDumps(chosen.keySet(), probe, reader, round::thread);
      chosen.values().forEach(thread -> note(thread, dumps, round));
      budget.charge(dumps.nanos(), round.nanosToStop());
    }
  }

  /**
   * Of virtual threads and carriers. That takes CPU, which the rounds' pace pays for, and no pause.
   */
  void readVirtual(List<GroupHistory> groups, boolean watched, CensusRound round) {
    long now = round.now;
    List<Deque<TrackedThread>> lines = new ArrayList<>();
    for (GroupHistory group : groups) {
      if (group.hasVirtualStacks() && !group.isEmpty()) {
        lines.addAll(unread(group, true, now));
      }
    }
    VirtualStacks stacks = new VirtualStacks(reader, pins, round.completers);
    choose(lines, watched ? MAX_STACKS_WITH_TIME_TO_SPARE : MAX_STACKS)
        .values()
        .forEach(thread -> stacks.read(thread, now));
  }

  private static void note(TrackedThread thread, StackDumps dumps, CensusRound round) {
    ThreadDump dump = dumps.of(thread.id);
    if (dump != null) {
      Activity activity =
          dumps.isBetweenTasks(dump)
              ? Activity.BETWEEN_TASKS
              : dumps.activity(dump, thread.cpuShare);
      note(
          thread,
          round.completers.settle(thread.id, activity, null),
          dump.state,
          dumps.holder(thread.id, dump, activity),
          round.now);
    }
  }

  private static void note(
      @Nullable TrackedThread thread,
      Activity activity,
      Thread.State state,
      @Nullable AwaitedThread holder,
      long now) {
    if (thread != null && thread.group != null) {
      thread.read(thread.group.placeOf(activity, state, holder), now);
    }
  }

  /**
   * A line for each state, so that one thread that differs from its hundreds of siblings is read at
   * once. Those that stand still have lines of their own, since each needs only one stack.
   */
  private Collection<Deque<TrackedThread>> unread(GroupHistory group, boolean eagerly, long now) {
    Map<List<Object>, Deque<TrackedThread>> lines = new HashMap<>();
    int size = group.members.size();
    int first = random.nextInt(size);
    for (int i = 0; i < size; i++) {
      TrackedThread thread = group.members.get((first + i) % size);
      boolean holderIsOld =
          thread.place != null
              && (thread.place.holder != null
                  || thread.place.activity.has(Activity.Mark.AWAITS_FUTURE))
              && now - thread.readAt >= HOLDER_VALID_MILLIS;
      boolean wanted =
          thread.current
              ? eagerly && holderIsOld
              : eagerly
                  || thread.unmovedMillis() >= SETTLED_MILLIS
                  || thread.isAtWork()
                  || (thread.place == null && thread.stillLooks > 0);
      if (wanted && !thread.inCountedTask) {
        lines
            .computeIfAbsent(
                Arrays.asList(thread.state, thread.stillLooks > 0), key -> new ArrayDeque<>())
            .add(thread);
      }
    }
    return lines.values();
  }

  private Map<Long, TrackedThread> choose(List<Deque<TrackedThread>> lines, int most) {
    Collections.rotate(lines, random.nextInt(lines.size() + 1));
    Deque<Deque<TrackedThread>> inTurn = new ArrayDeque<>(lines);
    Map<Long, TrackedThread> chosen = new HashMap<>();
    while (!inTurn.isEmpty() && chosen.size() < most) {
      Deque<TrackedThread> line = inTurn.remove();
      TrackedThread thread = line.remove();
      chosen.put(thread.id, thread);
      if (!line.isEmpty()) {
        inTurn.add(line);
      }
    }
    return chosen;
  }
}
