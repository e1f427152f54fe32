package io.poolscope.stacks;

import io.poolscope.aggregate.RowHistory;
import io.poolscope.memory.Reservation;
import io.poolscope.memory.Store;
import io.poolscope.model.Activity;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.HistoryPoint;
import io.poolscope.model.Occupation;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.SampledPool;
import io.poolscope.model.StackShare;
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

  /** So many that wait for locks or connections are no chance. */
  private static final int CONTENDING_THREADS = 8;

  /** A longer wait may have been a hang that a timeout ended. */
  private static final long LONGEST_USUAL_TASK_MILLIS = 15_000;

  final String pattern;
  final boolean isPartOfPool;
  final boolean virtual;

  /** Set for the threads of event loops and carriers. */
  @Nullable SampledPoolHistory sampled;

  final GroupPlaces places = new GroupPlaces();
  final Reservation memory = new Reservation(Store.THREAD_GROUPS);

  /** Its threads in this round. */
  final List<TrackedThread> members = new ArrayList<>();

  /** As of the last round that is over. */
  boolean wasEmpty;

  private final Occupations occupations = new Occupations();
  private final RowHistory history = new RowHistory();
  private final TimeTally time = new TimeTally();
  private final StackTally stackTally = new StackTally();
  private final long firstAt;
  private final Streak arriving = new Streak(3000);
  private final Streak contended = new Streak(0);
  private List<ThreadPlace> counted = Collections.emptyList();
  private List<TimeShare> shares = Collections.emptyList();
  private List<StackShare> stackShares = Collections.emptyList();
  private @Nullable Integer working;
  private @Nullable Double cpuCores;
  private int rounds;
  private int size;
  private long stacks;
  private int newThreads;
  private long usedNanos;
  private boolean isTimed;
  private long concludedAt;
  private long lastThreadAt;
  private long fullyBusyMillis;
  private long usualStillMillis;
  private long usualAt;

  GroupHistory(String pattern, boolean isPartOfPool, boolean virtual, long now) {
    this.virtual = virtual;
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
  void add(TrackedThread thread, long used, long now) {
    members.add(thread);
    wasEmpty = false;

    usedNanos += used;
    isTimed |= thread.cpuShare != null || used > 0;
    if (thread.stillLooks == 0 && thread.isAtWork()) {
      noteWentOn(thread.lastStillMillis, now);
    }
  }

  void addNewThreads(int count) {
    newThreads += count;
  }

  /** A virtual thread has ended, or has left the sample. */
  void noteEnd(TrackedThread thread, long now) {
    if (thread.isAtWork() && thread.stillMillis() < LONGEST_USUAL_TASK_MILLIS) {
      noteWentOn(thread.stillMillis(), now);
    }
  }

  private void noteWentOn(long stillMillis, long now) {
    if (stillMillis >= usualStillMillis || now - usualAt > USUAL_VALID_MILLIS) {
      usualStillMillis = stillMillis;
      usualAt = now;
    }
  }

  /** The place of a thread of it that has this stack. */
  GroupPlaces.Place placeOf(Activity activity, Thread.State state, @Nullable AwaitedThread holder) {
    stacks++;
    boolean hasNoTask = activity.awaitsWork && activity.stack.isEmpty();
    return places.of(
        activity,
        sampled == null || hasNoTask
            ? occupations.of(activity, holder, virtual)
            : sampled.adapter.occupation(activity, state),
        holder);
  }

  /** Whether its stacks are those of virtual threads. */
  boolean hasVirtualStacks() {
    return virtual || (sampled != null && sampled.adapter.kind().has(Trait.CARRIERS));
  }

  /** The agent's own threads are counted, and never read or judged. */
  boolean isOfAgent() {
    return pattern.equals(ThreadGroupNames.AGENT);
  }

  /** Whether it is worth its stacks in each round, though nobody is looking. */
  boolean isUnderPressure() {
    List<HistoryPoint> lately = history.get().last(10);
    // Virtual threads that wait are no pressure, however many, until they wait for the same thing.
    boolean isBusy =
        virtual
            ? contended.millis() > 0
            : (working != null && working > 0 && working >= 0.7 * size)
                || (cpuCores != null && cpuCores >= 0.8 * size);
    return working == null
        || isBusy
        || (sampled != null && sampled.isUnderPressure())
        || (!lately.isEmpty() && size - lately.get(0).threads >= 5);
  }

  /** Whether threads of it wait in a way that may lead on to others, and is of concern. */
  boolean awaitsOthers() {
    return counted.stream()
        .anyMatch(
            place ->
                place.occupation == Occupation.WORKING
                    && place.activity.mayAwaitThreads()
                    && (place.slowThreads > 0 || contended.millis() > 0));
  }

  /** Once this round's stacks are read. */
  void conclude(long now) {
    long passed = now - concludedAt;
    concludedAt = now;
    wasEmpty = members.isEmpty();
    size = (int) Math.round(members.stream().mapToDouble(thread -> thread.weight).sum());
    if (!members.isEmpty()) {
      rounds++;
      lastThreadAt = now;
    }
    cpuCores =
        passed > 0 && !virtual && (isTimed || members.isEmpty()) ? usedNanos / 1e6 / passed : null;
    counted = places.count(members);
    time.age(passed);
    stackTally.age(passed);
    int atWork = 0;
    int contending = 0;
    for (ThreadPlace place : counted) {
      if (place.occupation != Occupation.IDLE) {
        place.parts.forEach(part -> time.add(part.activity, part.holder, part.threads));
        place.parts.forEach(part -> stackTally.add(part.activity, part.threads));
        atWork += place.threads;
        contending += place.activity.cause.isSharedResource() ? place.threads : 0;
      }
    }
    shares = time.shares(Math.max(1, atWork));
    stackShares = stackTally.shares();
    arriving.note(newThreads > 0, now);
    contended.note(contending >= CONTENDING_THREADS, now);
    if (sampled != null) {
      sampled.conclude(members, counted, now);
      // A loop can be busy all along, and yet be in its selector at the moment of the look.
      atWork = Math.max(atWork, sampled.held + (cpuCores == null ? 0 : (int) Math.round(cpuCores)));
    }
    boolean known = !counted.isEmpty() || members.isEmpty() || isOfAgent() || isPartOfPool;
    working = known ? Integer.valueOf(Math.min(atWork, size)) : null;

    // Threads that are made for one task are all at work for as long as they live.
    if (virtual || atWork == 0 || atWork < size - size / 20 || newThreads > size / 20) {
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
    return rounds > 1 || sampled != null;
  }

  boolean isEmpty() {
    return members.isEmpty();
  }

  boolean hasExpired(long now) {
    long kept = hasLasted() ? KEPT_WHEN_ENDED_MILLIS : LISTED_WHEN_EMPTY_MILLIS;
    return members.isEmpty() && now - lastThreadAt > kept;
  }

  private boolean hasLasted() {
    return !virtual && lastThreadAt - firstAt >= LASTING_MILLIS;
  }

  /** Adds these seconds to its history. */
  ThreadGroupSnapshot tick(String name, int seconds) {
    history.add(
        HistoryPoint.ofThreads(
            size, working == null ? -1 : working, sampled == null ? -1 : sampled.queued),
        seconds);
    boolean ended =
        members.isEmpty()
            && hasLasted()
            && concludedAt - lastThreadAt > LISTED_WHEN_EMPTY_MILLIS / 2;
    Standing standing =
        sampled != null
            ? Standing.SAMPLED_POOL
            : isPartOfPool ? Standing.PART_OF_POOL : ended ? Standing.ENDED : Standing.LIVE;
    return new ThreadGroupSnapshot(
        name,
        standing,
        virtual,
        size,
        working,
        cpuCores,
        shares,
        stackShares,
        history.get(),
        counted,
        fullyBusyMillis,
        usualStillMillis,
        arriving.millis(),
        contended.millis());
  }

  /** Null unless all that is known of its pool's threads comes from here. */
  @Nullable SampledPool asPool(ThreadGroupSnapshot threads) {
    if (sampled != null) {
      return sampled.describe(threads, stacks);
    }
    return virtual && isPartOfPool ? SampledPoolHistory.ofExecutor(threads, stacks) : null;
  }

  void close() {
    memory.close();
    places.close();
    stackTally.close();
    history.close();
  }
}
