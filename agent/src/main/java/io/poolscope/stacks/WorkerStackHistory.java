package io.poolscope.stacks;

import io.poolscope.memory.Reservation;
import io.poolscope.model.Activity;
import io.poolscope.model.AwaitedTask;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.Cause;
import io.poolscope.model.FrameText;
import io.poolscope.model.WorkerSample;
import io.poolscope.model.WorkerSnapshot;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One worker through time. A thread that has used no CPU since its stack was read still has that
 * stack, so a stuck worker is read once and then followed without stopping the JVM.
 */
final class WorkerStackHistory {
  /** A thread that is blocked on a monitor wakes now and then to look at it. */
  static final long LOCK_RECHECK_NANOS = 300_000;

  private static final long REFRESH_MILLIS = 5000;
  private static final long SETTLED_MILLIS = 3000;
  private static final long LEARNING_MILLIS = 30_000;
  private static final int MANY_METHODS = 4;

  WorkerSnapshot worker;
  @Nullable Activity activity;
  @Nullable AwaitedThread holder;

  /** The same, with what is known of the future that it waits for. */
  @Nullable Activity settled;

  long readAt = Long.MIN_VALUE / 2;
  long lookedAt;

  /** Whether the stack that was read last is known to be the thread's stack now. */
  boolean current;

  private final KeptStack stack;

  /** Those in which this run was seen. */
  private final Set<String> methods = new HashSet<>(2);

  private long readRun;
  private long readTimeMillis;
  private long cpuNanos = -1;
  private @Nullable Double cpuShare;
  private long stillSince;
  private boolean lifelong;
  private boolean alwaysOnCpu = true;

  WorkerStackHistory(WorkerSnapshot worker, Reservation memory, long now) {
    this.stack = new KeptStack(memory);
    this.worker = worker;
    this.stillSince = now;
  }

  void look(WorkerSnapshot latest, long latestCpuNanos, long now) {
    boolean timed = cpuNanos >= 0 && latestCpuNanos >= 0 && now > lookedAt;
    long used = latestCpuNanos - cpuNanos;
    boolean onLock = activity != null && activity.cause == Cause.LOCK;
    boolean sameRun = latest.run == worker.run;
    cpuShare = timed && sameRun ? used / 1e6 / (now - lookedAt) : null;
    if (!sameRun || (timed && used > (onLock ? LOCK_RECHECK_NANOS : 0))) {
      stillSince = now;
      current = false;
    }
    // A reading without a stack is good for its own tick only.
    current &= activity != null && !activity.stack.isEmpty();
    // The lock can change hands while its waiter stands still.
    current &= timed && !((onLock || holder != null) && now - readAt >= REFRESH_MILLIS);
    worker = latest;
    cpuNanos = latestCpuNanos;
    lookedAt = now;
  }

  @Nullable Double cpuShare() {
    return cpuShare;
  }

  /** For a long task in a pool that is otherwise well: only to tell a loop from a stuck task. */
  boolean isWorthAStack(long now) {
    if (activity == null || readRun != worker.run) {
      return true;
    }
    if (cpuNanos >= 0 && now - stillSince >= SETTLED_MILLIS) {
      return true;
    }
    boolean young = worker.runningMillis == null || worker.runningMillis < LEARNING_MILLIS;
    return !lifelong && now - readAt >= (young ? REFRESH_MILLIS / 2 : LEARNING_MILLIS);
  }

  void read(Activity latest, @Nullable AwaitedThread latestHolder, long now, long timeMillis) {
    boolean sameRun = activity != null && readRun == worker.run;
    if (cpuNanos < 0 && sameRun && activity != null) {
      // Without CPU times, only a wait that cannot repeat unseen counts as standing still.
      boolean repeats = latest.cause == Cause.CPU || latest.cause == Cause.SLEEP;
      stillSince = repeats || !latest.stack.equals(activity.stack) ? now : stillSince;
    }
    lifelong = (sameRun && lifelong) || latest.awaitsWork;
    if (!sameRun) {
      methods.clear();
    }
    if (latest.frame != null && methods.size() < MANY_METHODS) {
      methods.add(FrameText.method(latest.frame));
    }
    alwaysOnCpu = (!sameRun || alwaysOnCpu) && latest.cause == Cause.CPU;
    activity = stack.keep(latest);
    settled = activity;
    holder = latestHolder;
    readRun = worker.run;
    readAt = now;
    readTimeMillis = timeMillis;
    current = true;
  }

  /** Once a tick, since a task can come and go while the thread that waits for it stands still. */
  void settle(@Nullable AwaitedTask task, FutureCompleters completers) {
    if (activity != null && current) {
      settled =
          task != null && activity.awaitsResult()
              ? activity.awaiting(
                  Cause.SUBTASK, task.pool, task.link == AwaitedTask.Link.PROBABLY_QUEUED)
              : completers.settle(
                  worker.threadId, activity, worker.runningAtLeast ? null : worker.runningMillis);
    }
  }

  void releaseStack() {
    stack.release();
  }

  @Nullable WorkerSample sample() {
    if (settled == null) {
      return null;
    }
    long knownStillUntil = cpuNanos < 0 ? readAt : current || readAt >= stillSince ? lookedAt : 0;
    return new WorkerSample(
        readRun,
        readTimeMillis,
        settled,
        holder,
        Math.max(0, knownStillUntil - stillSince),
        alwaysOnCpu,
        lifelong,
        methods.size() >= MANY_METHODS);
  }
}
