package io.poolscope.diagnose;

import io.poolscope.diagnose.Chain.Leak;
import io.poolscope.diagnose.Chain.Relation;
import io.poolscope.diagnose.Chain.Step;
import io.poolscope.model.Activity;
import io.poolscope.model.Activity.Mark;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.BusyThreads;
import io.poolscope.model.Cause;
import io.poolscope.model.EntryShare;
import io.poolscope.model.FrameText;
import io.poolscope.model.Samples;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Follows a wait through all threads that are at work, across pools and groups. */
final class ChainSearch {
  static final String COMMON_POOL = "ForkJoinPool.commonPool-worker";

  private static final int MAX_STEPS = 6;

  /** Fewer are what is left in the samples of earlier seconds. */
  private static final double SOME_THREADS = 0.3;

  /**
   * A helper that borrows or acquires has returned by the time that its caller uses what it got.
   */
  private static final int NEAREST_CALLERS = 2;

  private final Samples samples;
  private final Map<String, List<BusyThreads>> busy;

  ChainSearch(Samples samples) {
    this.samples = samples;
    this.busy = samples.busyThreads();
  }

  /** For threads of this row. */
  Chain from(String row, BusyThreads waiting) {
    List<BusyThreads> alike = new ArrayList<>(busy.getOrDefault(row, Collections.emptyList()));
    alike.removeIf(other -> !other.activity.place().equals(waiting.activity.place()));
    return from(row, waiting, alike.isEmpty() ? Collections.singletonList(waiting) : alike);
  }

  /** The entries are taken from the list. */
  Chain from(String row, BusyThreads waiting, List<BusyThreads> behind) {
    List<Step> steps = new ArrayList<>();
    Step common = commonPoolOf(row, waiting.activity);
    Step turn = common == null ? turnHolder(waiting.activity) : null;
    Activity activity =
        common != null
            ? waiting.activity.inStream()
            : turn != null ? waiting.activity.awaiting(Cause.LOCK, null, true) : waiting.activity;
    steps.add(
        new Step(
            Relation.START,
            row,
            null,
            new BusyThreads(activity, common == null ? waiting.holder : null, waiting.threads),
            activity.has(Mark.INFERRED) && activity.awaitedPool == null));
    for (Step next = common != null ? common : turn != null ? turn : next(waiting, steps);
        next != null;
        next = steps.size() < MAX_STEPS ? next(next.busy, steps) : null) {
      steps.add(next);
    }
    BusyThreads last = steps.get(steps.size() - 1).busy;
    Leak leak = steps.size() < MAX_STEPS ? leakAt(last) : null;
    return new Chain(
        steps,
        leak,
        leak == Leak.UNUSED_CONNECTIONS ? bystanders(last.activity) : null,
        EntryShare.of(behind));
  }

  /** A caller does a part of its parallel stream itself, and the more the fuller the pool is. */
  private @Nullable Step commonPoolOf(String row, Activity caller) {
    int size =
        samples.census.groups.stream()
            .filter(group -> group.name.equals(COMMON_POOL))
            .mapToInt(group -> group.size)
            .sum();
    if (caller.path.streamAt == null
        || caller.cause == Cause.CPU
        || row.equals(COMMON_POOL)
        || BusyThreads.count(busy.getOrDefault(COMMON_POOL, Collections.emptyList()))
            < 0.7 * size) {
      return null;
    }
    return most(
        Relation.COMMON_POOL,
        false,
        (pool, other) -> pool.equals(COMMON_POOL),
        Collections.emptyList());
  }

  /**
   * A wait that nothing explains is one for a turn, if another thread has got further inside the
   * very same call.
   */
  private @Nullable Step turnHolder(Activity waiter) {
    if (waiter.cause != Cause.UNKNOWN
        || waiter.awaitsResult()
        || waiter.awaitsWork
        || waiter.path.frames.isEmpty()) {
      return null;
    }
    return most(
        Relation.IS_FURTHER_ON,
        true,
        (row, other) ->
            other.cause != Cause.UNKNOWN
                && (other.cause != Cause.CPU || !Objects.equals(other.frame, waiter.frame))
                && other.path.frames.contains(waiter.frame),
        Collections.emptyList());
  }

  private @Nullable Step next(BusyThreads waiting, List<Step> passed) {
    Activity activity = waiting.activity;
    AwaitedThread thread = waiting.holder;
    if (activity.awaitedPool != null && (thread == null || thread.activity == null)) {
      return most(
          Relation.POOL_OF_TASK,
          activity.has(Mark.INFERRED),
          (row, other) -> row.equals(activity.awaitedPool),
          passed);
    }
    if (thread != null) {
      boolean isPassed =
          passed.stream()
              .anyMatch(step -> step.thread != null && step.thread.threadId == thread.threadId);
      return thread.activity == null || isPassed
          ? null
          : new Step(
              Relation.valueOf(thread.role.name()),
              activity.awaitedPool,
              thread,
              new BusyThreads(thread.activity, thread.next, 1),
              thread.role == AwaitedThread.Role.CONSUMES_QUEUE);
    }
    if (isForConnection(activity)) {
      return most(Relation.HOLDS_CONNECTIONS, true, holdersOfConnections(activity), passed);
    }
    if (activity.has(Mark.AWAITS_ROOM)) {
      long rows =
          busy.values().stream()
              .filter(row -> row.stream().anyMatch(other -> mayConsume(other.activity, activity)))
              .count();
      // Among several, one would be no more than a guess.
      return rows > 1
          ? null
          : most(
              Relation.CONSUMES_QUEUE, true, (row, other) -> mayConsume(other, activity), passed);
    }
    return activity.cause == Cause.LOCK || activity.cause == Cause.SUBTASK
        ? most(
            Relation.IS_FURTHER_ON,
            true,
            furtherOnThan(Collections.singletonList(activity)),
            passed)
        : null;
  }

  private static boolean isForConnection(Activity activity) {
    return activity.cause == Cause.DB_CONNECTION || activity.cause == Cause.CLIENT_CONNECTION;
  }

  /** Once a pool is exhausted, every endpoint that uses it has threads among the waiting. */
  private BiPredicate<String, Activity> holdersOfConnections(Activity waiter) {
    List<Activity> waiters =
        busy.values().stream()
            .flatMap(List::stream)
            .map(each -> each.activity)
            .filter(other -> other.cause == waiter.cause)
            .collect(Collectors.toList());
    waiters.add(waiter);
    BiPredicate<String, Activity> furtherOn = furtherOnThan(waiters);
    return (row, other) ->
        other.cause != waiter.cause
            && (usesConnection(other, waiter) || furtherOn.test(row, other));
  }

  private static boolean usesConnection(Activity other, Activity waiter) {
    // A connection pool's own threads open and test connections, and hold none for the application.
    if (other.path.frames.isEmpty()) {
      return false;
    }
    return waiter.cause == Cause.DB_CONNECTION
        ? other.cause == Cause.DB_QUERY || other.has(Mark.IN_TRANSACTION)
        : other.cause == Cause.REMOTE_CALL
            && waiter.library != null
            && waiter.library.equals(other.library);
  }

  private static boolean mayConsume(Activity other, Activity producer) {
    if (other.has(Mark.AWAITS_ROOM) || other.cause == Cause.LOCK) {
      return false;
    }
    return producer.cause == Cause.LOGGING
        ? other.library != null && other.library.equals(producer.library)
        : producer.frame != null
            && other.path.frames.stream()
                .anyMatch(
                    frame ->
                        FrameText.className(frame).equals(FrameText.className(producer.frame)));
  }

  /**
   * In a waiter's method on a later line, in one of its lambdas, or inside the very call that the
   * waiter is held at.
   */
  private static BiPredicate<String, Activity> furtherOnThan(List<Activity> waiters) {
    Set<String> waitingAt = new HashSet<>();
    Set<String> callers = new HashSet<>();
    for (Activity waiter : waiters) {
      waiter.path.frames.stream().limit(1).forEach(waitingAt::add);
      waiter.path.frames.stream().limit(NEAREST_CALLERS).forEach(callers::add);
    }
    Cause cause = waiters.get(0).cause;
    return (row, other) ->
        !(other.cause == cause && waitingAt.contains(other.frame))
            && other.path.frames.stream()
                .anyMatch(
                    frame ->
                        waitingAt.contains(frame)
                            || callers.stream()
                                .anyMatch(
                                    caller ->
                                        follows(
                                            frame,
                                            caller,
                                            cause == Cause.SUBTASK && waitingAt.contains(caller))));
  }

  private static boolean follows(String frame, String caller, boolean orInLambda) {
    return FrameText.method(frame).equals(FrameText.method(caller))
        ? FrameText.line(frame) > FrameText.line(caller)
        : orInLambda && FrameText.sourceMethod(frame).equals(FrameText.sourceMethod(caller));
  }

  /** The largest set of threads among those that fit, if there are enough of them in all. */
  private @Nullable Step most(
      Relation relation, boolean inferred, BiPredicate<String, Activity> fits, List<Step> passed) {
    Step most = null;
    double threads = 0;
    for (Map.Entry<String, List<BusyThreads>> row : busy.entrySet()) {
      for (BusyThreads each : row.getValue()) {
        if (fits.test(row.getKey(), each.activity)
            && passed.stream()
                .noneMatch(step -> step.busy.activity.place().equals(each.activity.place()))) {
          threads += each.threads;
          most =
              most == null || each.threads > most.busy.threads
                  ? new Step(relation, row.getKey(), null, each, inferred)
                  : most;
        }
      }
    }
    return threads < SOME_THREADS ? null : most;
  }

  private @Nullable Leak leakAt(BusyThreads last) {
    if (last.holder != null) {
      AwaitedThread.Presence presence = last.holder.presence;
      return presence == AwaitedThread.Presence.AT_WORK
          ? null
          : presence == AwaitedThread.Presence.IDLE ? Leak.IDLE_HOLDER : Leak.DEAD_HOLDER;
    }
    if (!samples.hasAllBusyThreads()) {
      return null;
    }
    if (isForConnection(last.activity)) {
      return most(
                  Relation.HOLDS_CONNECTIONS,
                  true,
                  holdersOfConnections(last.activity),
                  Collections.emptyList())
              == null
          ? Leak.UNUSED_CONNECTIONS
          : null;
    }
    return last.activity.has(Mark.NO_OWNER) ? Leak.NO_HOLDER : null;
  }

  /** In the rows whose threads wait for such connections. */
  private @Nullable BusyThreads bystanders(Activity waiter) {
    Step most =
        most(
            Relation.HOLDS_CONNECTIONS,
            true,
            (row, other) ->
                other.cause != waiter.cause
                    && !other.path.frames.isEmpty()
                    && busy.getOrDefault(row, Collections.emptyList()).stream()
                        .anyMatch(each -> each.activity.cause == waiter.cause),
            Collections.emptyList());
    return most == null || most.busy.threads < 1 ? null : most.busy;
  }
}
