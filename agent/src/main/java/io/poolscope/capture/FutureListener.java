package io.poolscope.capture;

import io.poolscope.bootstrap.FutureHooks;
import io.poolscope.capture.failure.DroppedFutureCounters;
import io.poolscope.capture.failure.FailureReaders;
import io.poolscope.capture.failure.Failures;
import io.poolscope.capture.failure.UnreadFailure;
import io.poolscope.jvm.Exceptions;
import io.poolscope.jvm.HotFields;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.jvm.Threads;
import io.poolscope.jvm.WeakTable;
import io.poolscope.task.TaskType;
import io.poolscope.task.Tasks;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Delayed;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Counts each failure of a future for the task that its thread is running. */
public final class FutureListener extends FutureHooks {
  final PlainThreadFailures outsidePools;

  private final CaptureContext context;
  private final NonWorkerRuns nonWorkerRuns;
  private final Failures failures;
  private final DroppedFutureCounters drops;

  /** Threads that are running a rejected task themselves. */
  private final WeakTable<CallerRun> callerRuns = new WeakTable<>(1024);

  FutureListener(CaptureContext context, Failures failures, DroppedFutureCounters drops) {
    this.context = context;
    this.nonWorkerRuns = context.nonWorkerRuns;
    this.failures = failures;
    this.drops = drops;
    this.outsidePools = new PlainThreadFailures(context, failures);
  }

  @Override
  public void cancelling(Object future) {
    drops.cancelled(future);
    Object runner = PrivateFields.read(future, "runner");
    if (runner == null) {
      Tasks.rememberBeforeCancel((FutureTask<?>) future);
    } else if (!HotFields.isDone((FutureTask<?>) future)) {
      countUnwanted(WorkerTable.of(Threads.idOf((Thread) runner)));
    }
  }

  @Override
  public void timedOut(Object future) {
    drops.awaited(future);
  }

  @Override
  public void stageCompleted(boolean tookEffect) {
    if (!tookEffect) {
      countUnwanted(WorkerTable.current());
    }
  }

  private static void countUnwanted(@Nullable WorkerCapture worker) {
    if (worker != null) {
      worker.pool.unwantedRuns.incrementAndGet();
    }
  }

  @Override
  public void stageFailed(Object encodedResult) {
    failed(true, stageFailing(encodedResult));
  }

  @Override
  public @Nullable Object failing(Object future, @Nullable Throwable thrown) {
    if (thrown == null || HotFields.isDone((FutureTask<?>) future)) {
      return null;
    }
    WorkerCapture worker = WorkerTable.current();
    if (worker != null && worker.isBusy() && worker.runWithOwnFuture == worker.run) {
      return null;
    }
    Failing failing =
        begin(future, thrown, FailureReaders.overridesSetException(future.getClass()));
    if (failing != null) {
      // A future that the task made for itself, as a cache does, can fail while the task succeeds.
      failing.ofTask =
          failing.type == TaskType.OTHER || failing.type.hasCodeOf(Tasks.typeOf(future));
      failing.endsSchedule = future instanceof Delayed && Tasks.periodNanos(future) > 0;
    }
    return failing;
  }

  @Override
  public @Nullable Object stageFailing(Object encodedResult) {
    // Every dependent stage gets this very CompletionException, so a read of any of them finds it.
    Throwable wrapper = PrivateFields.require(encodedResult, "ex", Throwable.class);
    Throwable cause = Exceptions.causeOf(wrapper);
    return begin(wrapper, cause == null ? wrapper : cause, false);
  }

  @Override
  public @Nullable Object failingWith(@Nullable Object thrown) {
    if (!(thrown instanceof Throwable)) {
      return null;
    }
    Throwable cause =
        thrown instanceof CompletionException ? Exceptions.causeOf((Throwable) thrown) : null;
    return begin(thrown, cause != null ? cause : (Throwable) thrown, false);
  }

  @Override
  public @Nullable Object scheduleFailingWith(@Nullable Object thrown) {
    Failing failing = (Failing) failingWith(thrown);
    if (failing != null && failing.worker != null) {
      failing.endsSchedule = true;
      failing.worker.runWithOwnFuture = failing.worker.run;
    }
    return failing;
  }

  @Override
  public void failed(boolean tookEffect, @Nullable Object token) {
    if (tookEffect && token instanceof Failing) {
      Failing failing = (Failing) token;
      if (failing.worker != null && failing.ofTask) {
        failing.worker.countFailure();
      }
      if (failing.nonWorkerRun != null && failing.ofTask) {
        failing.nonWorkerRun.countFailure();
      }
      failures.confirm(failing.failure, failing.endsSchedule);
    }
  }

  @Override
  public void read(Object future) {
    if (!failures.awaitsReader(future)) {
      return;
    }
    // With no heap to look at the caller, it is taken for a reader: most are.
    boolean isReader = true;
    try {
      isReader = FailureReaders.callerSeesFailure();
    } finally {
      if (isReader) {
        failures.read(future);
      }
    }
  }

  @Override
  public void stageRead(@Nullable Object resultOrFuture) {
    if (failures.noneAwaitsReader()) {
      return;
    }
    Throwable thrown = FailureReaders.stageFailure(resultOrFuture);
    if (thrown != null) {
      failures.read(thrown);
    }
  }

  /** An exception left the task. It goes to the thread's handler, so it is not swallowed. */
  void escaped(WorkerCapture worker, Throwable thrown) {
    if (!worker.failed) {
      worker.countFailure();
      TaskTypeCounters counters = worker.currentType();
      UnreadFailure failure =
          failures.begin(
              null,
              thrown,
              worker.pool.naming.origin(),
              counters.type,
              counters.submittedAt,
              context.currentTest());
      if (context.tests != null) {
        failure.noteUncaught(thrown, worker.pool.get());
      }
      failures.confirm(failure, false);
    }
  }

  /** Like {@link #escaped}, for any run of this thread. */
  void caught(Throwable thrown) {
    outsidePools.ignoreDeath();
    Failing failing = begin(thrown, thrown, true);
    if (failing != null && context.tests != null) {
      failing.failure.noteUncaught(thrown, null);
    }
    failed(true, failing);
  }

  /** For a task that is its own future, and whose failure nothing can take back. */
  public void taskFailed(Object task, Throwable thrown) {
    Failing failing = begin(task, thrown, false);
    if (failing != null) {
      failing.endsSchedule = task instanceof Delayed && Tasks.periodNanos(task) > 0;
    }
    failed(true, failing);
  }

  void dropped(TaskTypeCounters counters, Object task, String policy, @Nullable String test) {
    if (Tasks.hasFuture(task)) {
      drops.add(
          counters.pool.naming.origin(), counters.type, policy, counters.submittedAt, task, test);
    }
  }

  Object beginCallerRun(TaskTypeCounters counters) {
    CallerRun callerRun = new CallerRun(counters, callerRuns.take(Thread.currentThread()));
    callerRuns.add(Thread.currentThread(), callerRun);
    return callerRun;
  }

  void endCallerRun(@Nullable Object token) {
    if (token instanceof CallerRun && callerRuns.remove((CallerRun) token)) {
      CallerRun outer = ((CallerRun) token).outer;
      if (outer != null) {
        callerRuns.add(Thread.currentThread(), outer);
      }
    }
  }

  private @Nullable Failing begin(Object key, Throwable thrown, boolean handled) {
    CallerRun callerRun = callerRuns.size() == 0 ? null : callerRuns.find(Thread.currentThread());
    if (callerRun != null) {
      return begin(handled ? null : key, thrown, callerRun.counters, null);
    }
    NonWorkerRun nonWorkerRun = nonWorkerRuns.current();
    if (nonWorkerRun != null) {
      Failing failing = begin(handled ? null : key, thrown, nonWorkerRun.type, null);
      failing.nonWorkerRun = nonWorkerRun;
      return failing;
    }
    WorkerCapture worker = WorkerTable.current();
    if (worker == null) {
      UnreadFailure failure = outsidePools.begin(handled ? null : key, thrown);
      return failure == null ? null : new Failing(failure, TaskType.OTHER, null);
    }
    return !worker.isBusy()
        ? null
        : begin(handled ? null : key, thrown, worker.currentType(), worker);
  }

  private Failing begin(
      @Nullable Object key,
      Throwable thrown,
      TaskTypeCounters counters,
      @Nullable WorkerCapture worker) {
    // The JDK's own tasks, such as its HTTP client's, drop failures that are no business of the
    // application.
    boolean expected =
        counters.type.className.startsWith("jdk.") || isStoppedByShutdown(counters.pool, thrown);
    return new Failing(
        failures.begin(
            expected ? null : key,
            thrown,
            counters.pool.naming.origin(),
            counters.type,
            counters.submittedAt,
            context.currentTest()),
        counters.type,
        worker);
  }

  private static boolean isStoppedByShutdown(PoolCapture capture, Throwable thrown) {
    Object pool = capture.get();
    return (thrown instanceof InterruptedException
            || Exceptions.causeOf(thrown) instanceof InterruptedException)
        && pool != null
        && capture.adapter != null
        && capture.adapter.hasInterruptedWorkers(pool);
  }

  private static final class Failing {
    final UnreadFailure failure;
    final TaskType type;
    final @Nullable WorkerCapture worker;
    @Nullable NonWorkerRun nonWorkerRun;
    boolean ofTask = true;
    boolean endsSchedule;

    Failing(UnreadFailure failure, TaskType type, @Nullable WorkerCapture worker) {
      this.failure = failure;
      this.type = type;
      this.worker = worker;
    }
  }

  private static final class CallerRun extends WeakTable.Entry {

    final TaskTypeCounters counters;
    final @Nullable CallerRun outer;

    CallerRun(TaskTypeCounters counters, @Nullable CallerRun outer) {
      super(Thread.currentThread());

      this.counters = counters;
      this.outer = outer;
    }
  }
}
