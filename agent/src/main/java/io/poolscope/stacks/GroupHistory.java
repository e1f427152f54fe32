package io.poolscope.stacks;

import io.poolscope.aggregate.RowHistory;
import io.poolscope.memory.Reservation;
import io.poolscope.memory.Store;
import io.poolscope.model.HistoryPoint;
import io.poolscope.model.Occupation;
import io.poolscope.model.ThreadGroupSnapshot;
import io.poolscope.model.ThreadGroupSnapshot.Standing;
import io.poolscope.model.ThreadPlace;
import io.poolscope.model.TimeShare;
import io.poolscope.pool.ThreadGroupNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One thread group through time. */
final class GroupHistory {
  /** With its snapshot, and without its stacks. */
  static final int BYTES = 2048 + RowHistory.BYTES;

  /** A group that was gone sooner had short-lived threads, and its end says nothing. */
  private static final long LASTING_MILLIS = 5000;

  private static final long LISTED_WHEN_EMPTY_MILLIS = 10_000;
  private static final long KEPT_WHEN_ENDED_MILLIS = 900_000;
  private static final long USUAL_VALID_MILLIS = 300_000;

  /** What one look at a group that moves can vouch for. */
  private static final long LOOK_MILLIS = 1500;

  final String pattern;
  final boolean isPartOfPool;
  final GroupPlaces places = new GroupPlaces();
  final Reservation memory = new Reservation(Store.THREAD_GROUPS);

  /** Its threads in this round. */
  final List<TrackedThread> members = new ArrayList<>();

  /** As of the last round that is over. */
  boolean wasEmpty;

  private final RowHistory history = new RowHistory();
  private final TimeTally time = new TimeTally();
  private final long firstAt;
  private List<ThreadPlace> counted = Collections.emptyList();
  private List<TimeShare> shares = Collections.emptyList();
  private @Nullable Integer working;
  private @Nullable Double cpuCores;
  private int rounds;
  private int newThreads;
  private long usedNanos;
  private boolean isTimed;
  private long concludedAt;
  private long lastThreadAt;
  private long fullyBusyMillis;
  private long usualStillMillis;
  private long usualAt;

  GroupHistory(String pattern, boolean isPartOfPool, long now) {
    this.pattern = pattern;
    this.isPartOfPool = isPartOfPool;
    firstAt = now;
    concludedAt = now;
  }

  void beginRound() {
    members.clear();
    newThreads = 0;
    usedNanos = 0;
    isTimed = false;
  }

  /** After the look at it, with the CPU time that it has used since the last round. */
  void add(TrackedThread thread, boolean isNew, long used, long now) {
    members.add(thread);
    wasEmpty = false;
    newThreads += isNew ? 1 : 0;
    usedNanos += used;
    isTimed |= thread.cpuShare != null || used > 0;
    boolean wentOn = thread.stillLooks == 0 && thread.isAtWork();
    if (wentOn
        && (thread.lastStillMillis >= usualStillMillis || now - usualAt > USUAL_VALID_MILLIS)) {
      usualStillMillis = thread.lastStillMillis;
      usualAt = now;
    }
  }

  /** The agent's own threads are counted, and never read or judged. */
  boolean isOfAgent() {
    return pattern.equals(ThreadGroupNames.AGENT);
  }

  /** Whether it is worth its stacks in each round, though nobody is looking. */
  boolean isUnderPressure() {
    List<HistoryPoint> lately = history.get().last(10);
    return working == null
        || (working > 0 && working >= 0.7 * members.size())
        || (cpuCores != null && cpuCores >= 0.8 * members.size())
        || (!lately.isEmpty() && members.size() - lately.get(0).threads >= 5);
  }

  /** Once this round's stacks are read. */
  void conclude(long now) {
    long passed = now - concludedAt;
    concludedAt = now;
    wasEmpty = members.isEmpty();
    if (!members.isEmpty()) {
      rounds++;
      lastThreadAt = now;
    }
    cpuCores = passed > 0 && (isTimed || members.isEmpty()) ? usedNanos / 1e6 / passed : null;
    counted = places.count(members);
    time.age(passed);
    int atWork = 0;
    for (ThreadPlace place : counted) {
      if (place.occupation != Occupation.IDLE) {
        time.add(place.activity, place.threads);
        atWork += place.threads;
      }
    }
    shares = time.shares();
    boolean known = !counted.isEmpty() || members.isEmpty() || isOfAgent() || isPartOfPool;
    working = known ? Integer.valueOf(Math.min(atWork, members.size())) : null;

    // Threads that are made for one task are all at work for as long as they live.
    int size = members.size();
    if (atWork == 0 || atWork < size - size / 20 || newThreads > size / 20) {
      fullyBusyMillis = 0;
    } else if (members.stream().anyMatch(thread -> thread.current)) {
      fullyBusyMillis += Math.min(passed, LOOK_MILLIS);
    }
  }

  /** Whether it has a stack for each state in which its threads stand still. */
  boolean isSampled() {
    Set<Thread.State> unread = EnumSet.noneOf(Thread.State.class);
    Set<Thread.State> read = EnumSet.noneOf(Thread.State.class);
    for (TrackedThread thread : members) {
      if (thread.place != null) {
        read.add(thread.state);
      } else if (thread.stillLooks >= 2 && !thread.inCountedTask) {
        unread.add(thread.state);
      }
    }
    return isOfAgent() || read.containsAll(unread);
  }

  /** A new worker can be met just before its first hook, so one look does not make a row. */
  boolean isConfirmed() {
    return rounds > 1;
  }

  boolean isEmpty() {
    return members.isEmpty();
  }

  boolean hasExpired(long now) {
    long kept = hasLasted() ? KEPT_WHEN_ENDED_MILLIS : LISTED_WHEN_EMPTY_MILLIS;
    return members.isEmpty() && now - lastThreadAt > kept;
  }

  private boolean hasLasted() {
    return lastThreadAt - firstAt >= LASTING_MILLIS;
  }

  /** Adds these seconds to its history. */
  ThreadGroupSnapshot tick(String name, int seconds) {
    history.add(HistoryPoint.ofThreads(members.size(), working == null ? -1 : working), seconds);
    boolean ended =
        members.isEmpty()
            && hasLasted()
            && concludedAt - lastThreadAt > LISTED_WHEN_EMPTY_MILLIS / 2;
    Standing standing =
        isPartOfPool ? Standing.PART_OF_POOL : ended ? Standing.ENDED : Standing.LIVE;
    return new ThreadGroupSnapshot(
        name,
        standing,
        members.size(),
        working,
        cpuCores,
        shares,
        history.get(),
        counted,
        fullyBusyMillis,
        usualStillMillis);
  }

  void close() {
    memory.close();
    places.close();
    history.close();
  }
}
