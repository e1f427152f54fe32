package io.poolscope.stacks;

import io.poolscope.memory.Reservation;
import io.poolscope.memory.Store;
import io.poolscope.model.Activity;
import io.poolscope.model.AwaitedTask;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.BusyThreads;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Profile;
import io.poolscope.model.TimeShare;
import io.poolscope.model.WorkerSample;
import io.poolscope.model.WorkerSnapshot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One pool's workers through time, and where their time has gone. */
final class PoolStackHistory {
  static final long LONG_TASK_MILLIS = 2000;
  private static final long FORGOTTEN_MILLIS = 60_000;

  /** With so many, a few workers in a hundred that do something else are not missed. */
  private static final int ENOUGH_STACKS = 300;

  /** The workers looked at in this tick, and those of them that are waiting for a stack. */
  final List<WorkerStackHistory> looked = new ArrayList<>();

  final Deque<WorkerStackHistory> unread = new ArrayDeque<>();
  final String name;
  Profile profile = Profile.EMPTY;
  long lookedAt;

  private final Reservation memory = new Reservation(Store.STACKS);
  private final Map<Long, WorkerStackHistory> workers = new HashMap<>();
  private final TimeTally time = new TimeTally();
  private final StackTally stackTally = new StackTally();
  private final Map<String, TimeTally> timeByTask = new HashMap<>();
  private final DecayingWeights<String> locks = new DecayingWeights<>();
  private final DecayingWeights<String> awaitedPools = new DecayingWeights<>();
  private @Nullable AwaitedThread holder;
  private boolean wholePool;
  private int toRead;
  private double atWork;
  private long stacks;

  /** The same, since a look last left busy workers out. */
  private long stacksInARow;

  private long talliedAt;

  PoolStackHistory(String name) {
    this.name = name;
  }

  static boolean runsLong(WorkerSnapshot worker) {
    return worker.runningMillis != null && worker.runningMillis >= LONG_TASK_MILLIS;
  }

  /** Looks at every busy worker, or only at those on long tasks. */
  void look(PoolSnapshot pool, boolean wholePool, ThreadProbe probe, long now) {
    this.wholePool = wholePool;
    stacksInARow = wholePool && now - lookedAt < 2 * LONG_TASK_MILLIS ? stacksInARow : 0;
    lookedAt = now;
    looked.clear();
    for (WorkerSnapshot worker : pool.workers) {
      if (worker.busy && (wholePool || runsLong(worker))) {
        WorkerStackHistory history =
            workers.computeIfAbsent(
                worker.threadId, id -> new WorkerStackHistory(worker, memory, now));
        history.look(worker, probe.cpuNanos(worker.threadId), now);
        looked.add(history);
      }
    }
    unread.clear();
    looked.stream()
        .filter(history -> !history.current && (wholePool || history.isWorthAStack(now)))
        .sorted(Comparator.comparingLong(history -> history.readAt))
        .forEachOrdered(unread::add);
    toRead = unread.size();
  }

  /** If it has not been looked at for long, gives its memory back and returns true. */
  boolean expire(long now) {
    boolean expired = now - lookedAt > FORGOTTEN_MILLIS;
    if (expired) {
      memory.close();
      stackTally.close();
    }
    return expired;
  }

  /** Adds this tick's stacks to the profile. */
  void conclude(Map<Long, AwaitedTask> awaited, FutureCompleters completers, long now) {
    looked.forEach(history -> history.settle(awaited.get(history.worker.threadId), completers));
    int taken = toRead - unread.size();
    // Workers that stand still are always known, so alone they would be a biased sample.
    if (wholePool && (taken > 0 || toRead == 0)) {
      tally(taken == 0 ? 1 : (double) toRead / taken, now);
    }
    for (Iterator<WorkerStackHistory> each = workers.values().iterator(); each.hasNext(); ) {
      WorkerStackHistory history = each.next();
      if (now - history.lookedAt > FORGOTTEN_MILLIS) {
        history.releaseStack();
        each.remove();
      }
    }
    Map<Long, WorkerSample> samples = new HashMap<>();
    workers.forEach(
        (id, history) -> {
          WorkerSample sample = history.sample();
          if (sample != null) {
            samples.put(id, sample);
          }
        });
    Map<String, List<TimeShare>> byTask = new HashMap<>();
    timeByTask.forEach((task, tally) -> byTask.put(task, tally.shares(1)));
    AwaitedThread held = holder != null && holder.lock.equals(locks.heaviest()) ? holder : null;
    profile =
        new Profile(
            stacks,
            time.shares(Math.max(1, atWork)),
            stackTally.shares(),
            byTask,
            samples,
            held,
            awaitedPools.heaviest());
  }

  private void tally(double weightOfANewStack, long now) {
    long passed = now - talliedAt;
    talliedAt = now;
    atWork = 0;
    time.age(passed);
    stackTally.age(passed);
    locks.age(passed);
    awaitedPools.age(passed);
    timeByTask.values().forEach(tally -> tally.age(passed));
    timeByTask.values().removeIf(TimeTally::isEmpty);
    for (WorkerStackHistory history : looked) {
      Activity activity = history.settled;
      if (activity == null
          || !history.current
          || (activity.awaitsWork && runsLong(history.worker))) {
        continue;
      }
      double weight = history.readAt == now ? weightOfANewStack : 1;
      stacks++;
      stacksInARow++;
      time.add(activity, history.holder, weight);
      stackTally.add(activity, weight);
      atWork += weight;
      if (history.worker.task != null) {
        timeByTask
            .computeIfAbsent(history.worker.task, task -> new TimeTally())
            .add(activity, null, weight);
      }
      AwaitedThread lockHolder = AwaitedThread.ifHolder(history.holder);
      if (lockHolder != null) {
        locks.add(lockHolder.lock, weight);
      }
      if (activity.awaitedPool != null) {
        awaitedPools.add(activity.awaitedPool, weight);
      }
    }
    rememberHolder();
  }

  /** As of this tick's look. */
  List<BusyThreads> busyThreads() {
    if (wholePool) {
      return atWork == 0 ? Collections.emptyList() : TimeShare.partsOf(profile.time);
    }
    List<BusyThreads> busy = new ArrayList<>();
    for (WorkerStackHistory history : looked) {
      if (history.settled != null && history.current && !history.settled.awaitsWork) {
        busy.add(new BusyThreads(history.settled, history.holder, 1));
      }
    }
    return busy;
  }

  /** Whether {@link #busyThreads} leaves nothing out that matters. */
  boolean isWellSampled() {
    return wholePool && (unread.isEmpty() || stacksInARow >= ENOUGH_STACKS);
  }

  /** Whether a worker's wait may lead on to other threads, and is of concern. */
  boolean awaitsOthers(boolean underPressure) {
    return looked.stream()
        .anyMatch(
            history ->
                history.activity != null
                    && history.activity.mayAwaitThreads()
                    && !history.activity.awaitsWork
                    && (underPressure || runsLong(history.worker)));
  }

  /** Keeps the last holder that was caught at work, since a short hold is often missed. */
  private void rememberHolder() {
    String lock = locks.heaviest();
    long newest = Long.MIN_VALUE;
    for (WorkerStackHistory history : looked) {
      AwaitedThread seen = history.current ? history.holder : null;
      if (seen == null || !seen.lock.equals(lock)) {
        continue;
      }
      if (seen.wasCaught() && history.readAt > newest) {
        newest = history.readAt;
        holder = seen;
      } else if (holder == null || !holder.lock.equals(lock)) {
        holder = seen;
      }
    }
  }
}
