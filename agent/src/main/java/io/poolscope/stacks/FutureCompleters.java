package io.poolscope.stacks;

import io.poolscope.jvm.LastSubmissions;
import io.poolscope.model.Activity;
import io.poolscope.model.Activity.Mark;
import io.poolscope.model.BusyThreads;
import io.poolscope.model.Cause;
import io.poolscope.model.FrameText;
import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Samples;
import io.poolscope.model.Snapshot;
import io.poolscope.model.TaskTypeSnapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Guesses what is to complete a future that points to no task: the pool to which the waiter has
 * submitted one, a task from the same method, or else nothing in this JVM. It never outlives a
 * round.
 */
final class FutureCompleters {
  /** A task's age and that of the wait for it are read at different moments. */
  private static final long SLACK_MILLIS = 1500;

  private static final String JDK_CLIENT = "jdk.internal.net.http.";

  private final Snapshot snapshot;
  private final Samples before;
  private final LiveThreads live;
  private final Map<List<Object>, Optional<String>> poolByPlace = new HashMap<>();
  private @Nullable List<BusyThreads> busy;

  /** The samples are the last that were taken. */
  FutureCompleters(Snapshot snapshot, Samples before, LiveThreads live) {
    this.snapshot = snapshot;
    this.before = before;
    this.live = live;
  }

  /** The run is that of the thread's task, where it is known. */
  Activity settle(long threadId, Activity activity, @Nullable Long runMillis) {
    boolean inSubmit =
        activity.has(Mark.AWAITS_ROOM)
            && activity.stack.stream()
                .anyMatch(frame -> frame.contains(".ThreadPoolExecutor.execute("));
    if (!inSubmit && !activity.has(Mark.AWAITS_FUTURE)) {
      return activity;
    }
    String pool = submittedTo(threadId, runMillis);
    if (inSubmit) {
      return activity.awaiting(activity.cause, pool, false);
    }
    pool =
        pool != null
            ? pool
            : poolByPlace
                .computeIfAbsent(activity.place(), place -> poolOfOthers(activity))
                .orElse(null);
    if (pool != null) {
      return activity.awaiting(Cause.SUBTASK, pool, true);
    }
    if (busy().stream()
        .anyMatch(
            other ->
                !other.activity.has(Mark.AWAITS_FUTURE)
                    && sharesMethod(activity, other.activity.path::passesThrough))) {
      return activity;
    }
    return activity.awaiting(
        snapshot.pools.stream().anyMatch(FutureCompleters::servesClients)
            ? Cause.REMOTE_CALL
            : Cause.UNKNOWN,
        null,
        true);
  }

  /** Only if the task that it gave that pool can still be there. */
  private @Nullable String submittedTo(long threadId, @Nullable Long runMillis) {
    long id = LastSubmissions.poolOf(threadId);
    long ago = id < 0 ? 0 : LastSubmissions.millisAgo(threadId);
    if (id < 0 || (runMillis != null && ago > runMillis + SLACK_MILLIS)) {
      return null;
    }
    PoolSnapshot pool =
        live.pools().stream()
            .filter(each -> each.id() == id)
            .findFirst()
            .map(each -> snapshot.pool(each.name()))
            .orElse(null);
    return pool != null
            && !servesClients(pool)
            && hasTaskOlderThan(pool, ago - SLACK_MILLIS, threadId)
        ? pool.name
        : null;
  }

  private static boolean hasTaskOlderThan(PoolSnapshot pool, long millis, long waiter) {
    return (pool.queue.due != null && pool.queue.due > 0)
        || (pool.workers.isEmpty() && pool.threads.active != null && pool.threads.active > 0)
        || pool.workers.stream()
            .anyMatch(
                worker ->
                    worker.busy
                        && worker.threadId != waiter
                        && (worker.runningAtLeast
                            || worker.runningMillis == null
                            || worker.runningMillis >= millis));
  }

  /**
   * Several threads can wait for one future, as at a cache, and a task can be older than the
   * attach.
   */
  private Optional<String> poolOfOthers(Activity activity) {
    for (BusyThreads other : busy()) {
      PoolSnapshot pool =
          other.activity.awaitedPool == null
                  || !Objects.equals(other.activity.frame, activity.frame)
              ? null
              : snapshot.pool(other.activity.awaitedPool);
      if (pool != null && hasTaskOlderThan(pool, 0, -1)) {
        return Optional.of(pool.name);
      }
    }
    for (PoolSnapshot pool : snapshot.pools) {
      for (TaskTypeSnapshot type : pool.taskTypes) {
        String submitter = type.submittedAt == null ? "" : FrameText.sourceMethod(type.submittedAt);
        if (sharesMethod(activity, submitter::equals)
            && !servesClients(pool)
            && !pool.kind.has(PoolKind.Trait.DELAYS_TASKS)
            && hasTaskOlderThan(pool, 0, -1)) {
          return Optional.of(pool.name);
        }
      }
    }
    return Optional.empty();
  }

  private static boolean sharesMethod(Activity waiter, Predicate<String> hasMethod) {
    return waiter.frame != null && hasMethod.test(FrameText.sourceMethod(waiter.frame));
  }

  /** Its threads complete the futures of calls that are answered elsewhere. */
  private static boolean servesClients(PoolSnapshot pool) {
    return pool.kind.has(PoolKind.Trait.EVENT_LOOPS)
        || pool.taskTypes.stream().anyMatch(type -> type.key.startsWith(JDK_CLIENT));
  }

  private List<BusyThreads> busy() {
    if (busy == null) {
      busy =
          before.busyThreads().values().stream().flatMap(List::stream).collect(Collectors.toList());
    }
    return busy;
  }
}
