package io.poolscope.capture;

import io.poolscope.bootstrap.FutureHooks;
import io.poolscope.capture.failure.DroppedFutureCounters;
import io.poolscope.capture.failure.FailureReaders;
import io.poolscope.capture.failure.Failures;
import io.poolscope.capture.failure.UnreadFailure;
import io.poolscope.jvm.Exceptions;
import io.poolscope.jvm.HotFields;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.jvm.WeakTable;
import io.poolscope.task.TaskType;
import io.poolscope.task.Tasks;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import org.jspecify.annotations.Nullable;

/** Lays each failure of a future to the task that its thread is running. */
public final class FutureListener extends FutureHooks.Listener {
  private final NonWorkerRuns nonWorkerRuns;
  private final Failures failures;
  private final DroppedFutureCounters drops;

  /** Threads that are running a rejected task themselves. */
  private final WeakTable<Loan> loans = new WeakTable<>(1024);

  public FutureListener(
      NonWorkerRuns nonWorkerRuns, Failures failures, DroppedFutureCounters drops) {
    this.nonWorkerRuns = nonWorkerRuns;
    this.failures = failures;
    this.drops = drops;
  }

  @Override
  public void cancelling(Object future) {
    Tasks.rememberBeforeCancel((FutureTask<?>) future);
  }

  @Override
  public @Nullable Object failing(Object future, @Nullable Throwable thrown) {
    if (thrown == null || HotFields.isDone((FutureTask<?>) future)) {
      return null;
    }
    Failing failing =
        begin(future, thrown, FailureReaders.overridesSetException(future.getClass()));
    if (failing != null) {
      // A future that the task made for itself, as a cache does, can fail while the task succeeds.
      failing.ofTask =
          failing.lane.type == TaskType.OTHER
              || failing.lane.type.key.equals(Tasks.typeOf(future).key);
      failing.endsSchedule =
          future instanceof RunnableScheduledFuture && FailureReaders.isPeriodic(future);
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
  public void failed(boolean tookEffect, @Nullable Object token) {
    if (tookEffect && token instanceof Failing) {
      Failing failing = (Failing) token;
      if (failing.worker != null && failing.ofTask) {
        failing.worker.countFailure();
      }
      if (failing.guest != null && failing.ofTask) {
        failing.guest.countFailure();
      }
      failures.confirm(failing.failure, failing.endsSchedule);
    }
  }

  @Override
  public void read(Object future) {
    if (failures.awaitsReader(future) && FailureReaders.callerSeesFailure()) {
      failures.read(future);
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
      TaskTypeCounters lane = worker.currentLane();
      failures.confirm(
          failures.begin(null, thrown, worker.pool.origin(), lane.type, lane.submittedAt), false);
    }
  }

  /** Like {@link #escaped}, for any run of this thread. */
  public void caught(Throwable thrown) {
    failed(true, begin(thrown, thrown, true));
  }

  /** For a future of another make. The key is what its readers will come by. */
  public @Nullable Object failingBy(Object key, Throwable thrown) {
    return begin(key, thrown, false);
  }

  void dropped(PoolCapture pool, TaskTypeCounters lane, Object task, String policy) {
    if (Tasks.hasFuture(task)) {
      drops.add(pool.origin(), lane.type, policy, lane.submittedAt);
    }
  }

  Object lend(PoolCapture pool, TaskTypeCounters lane) {
    Loan loan = new Loan(pool, lane, loans.take(Thread.currentThread()));
    loans.add(Thread.currentThread(), loan);
    return loan;
  }

  void endLoan(@Nullable Object token) {
    if (token instanceof Loan && loans.remove((Loan) token)) {
      Loan outer = ((Loan) token).outer;
      if (outer != null) {
        loans.add(Thread.currentThread(), outer);
      }
    }
  }

  private @Nullable Failing begin(Object key, Throwable thrown, boolean handled) {
    Loan loan = loans.size() == 0 ? null : loans.find(Thread.currentThread());
    if (loan != null) {
      return begin(handled ? null : key, thrown, loan.pool, loan.lane, null);
    }
    NonWorkerRun guest = nonWorkerRuns.current();
    if (guest != null) {
      Failing failing = begin(handled ? null : key, thrown, guest.pool, guest.lane, null);
      failing.guest = guest;
      return failing;
    }
    WorkerCapture worker = WorkerTable.current();
    return worker == null || !worker.isBusy()
        ? null
        : begin(handled ? null : key, thrown, worker.pool, worker.currentLane(), worker);
  }

  private Failing begin(
      @Nullable Object key,
      Throwable thrown,
      PoolCapture pool,
      TaskTypeCounters lane,
      @Nullable WorkerCapture worker) {
    // The JDK's own tasks, such as its HTTP client's, drop failures that are no business of the
    // application.
    boolean expected = lane.type.className.startsWith("jdk.") || isStoppedByShutdown(pool, thrown);
    return new Failing(
        failures.begin(expected ? null : key, thrown, pool.origin(), lane.type, lane.submittedAt),
        lane,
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
    final TaskTypeCounters lane;
    final @Nullable WorkerCapture worker;
    @Nullable NonWorkerRun guest;
    boolean ofTask = true;
    boolean endsSchedule;

    Failing(UnreadFailure failure, TaskTypeCounters lane, @Nullable WorkerCapture worker) {
      this.failure = failure;
      this.lane = lane;
      this.worker = worker;
    }
  }

  private static final class Loan extends WeakTable.Entry {
    final PoolCapture pool;
    final TaskTypeCounters lane;
    final @Nullable Loan outer;

    Loan(PoolCapture pool, TaskTypeCounters lane, @Nullable Loan outer) {
      super(Thread.currentThread());
      this.pool = pool;
      this.lane = lane;
      this.outer = outer;
    }
  }
}
