package io.poolscope.record;

import io.poolscope.bootstrap.FutureHooks;
import io.poolscope.pool.Exceptions;
import io.poolscope.pool.HotFields;
import io.poolscope.pool.PrivateFields;
import io.poolscope.pool.TaskType;
import io.poolscope.pool.Tasks;
import io.poolscope.pool.WeakTable;
import io.poolscope.record.failure.Drops;
import io.poolscope.record.failure.Failure;
import io.poolscope.record.failure.Failures;
import io.poolscope.record.failure.Readers;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import org.jspecify.annotations.Nullable;

/** Lays each failure of a future to the task that its thread is running. */
final class FutureListener extends FutureHooks.Listener {
  private final Guests guests;
  private final Failures failures;
  private final Drops drops;

  /** Threads that are running a rejected task themselves. */
  private final WeakTable<Loan> loans = new WeakTable<>(1024);

  FutureListener(Guests guests, Failures failures, Drops drops) {
    this.guests = guests;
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
    Failing failing = begin(future, thrown, Readers.overridesSetException(future.getClass()));
    if (failing != null) {
      // A future that the task made for itself, as a cache does, can fail while the task succeeds.
      failing.ofTask =
          failing.lane.type == TaskType.OTHER
              || failing.lane.type.key.equals(Tasks.typeOf(future).key);
      failing.endsSchedule =
          future instanceof RunnableScheduledFuture && Readers.isPeriodic(future);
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
    if (failures.awaitsReader(future) && Readers.callerSeesFailure()) {
      failures.read(future);
    }
  }

  @Override
  public void stageRead(@Nullable Object resultOrFuture) {
    if (failures.noneAwaitsReader()) {
      return;
    }
    Throwable thrown = Readers.stageFailure(resultOrFuture);
    if (thrown != null) {
      failures.read(thrown);
    }
  }

  /** An exception left the task. It goes to the thread's handler, so it is not swallowed. */
  void escaped(WorkerRecord worker, Throwable thrown) {
    if (!worker.failed) {
      worker.countFailure();
      Lane lane = worker.currentLane();
      failures.confirm(
          failures.begin(null, thrown, worker.pool.origin(), lane.type, lane.submittedAt), false);
    }
  }

  /** Like {@link #escaped}, for any run of this thread. */
  void caught(Throwable thrown) {
    failed(true, begin(thrown, thrown, true));
  }

  /** For a future of another make. The key is what its readers will come by. */
  @Nullable Object failingBy(Object key, Throwable thrown) {
    return begin(key, thrown, false);
  }

  void dropped(PoolRecord pool, Lane lane, Object task, String policy) {
    if (Tasks.hasFuture(task)) {
      drops.add(pool.origin(), lane.type, policy, lane.submittedAt);
    }
  }

  Object lend(PoolRecord pool, Lane lane) {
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
    GuestRun guest = guests.current();
    if (guest != null) {
      Failing failing = begin(handled ? null : key, thrown, guest.pool, guest.lane, null);
      failing.guest = guest;
      return failing;
    }
    WorkerRecord worker = Workers.current();
    return worker == null || !worker.isBusy()
        ? null
        : begin(handled ? null : key, thrown, worker.pool, worker.currentLane(), worker);
  }

  private Failing begin(
      @Nullable Object key,
      Throwable thrown,
      PoolRecord pool,
      Lane lane,
      @Nullable WorkerRecord worker) {
    // The JDK's own tasks, such as its HTTP client's, drop failures that are no business of the
    // application.
    boolean expected = lane.type.className.startsWith("jdk.") || isStoppedByShutdown(pool, thrown);
    return new Failing(
        failures.begin(expected ? null : key, thrown, pool.origin(), lane.type, lane.submittedAt),
        lane,
        worker);
  }

  private static boolean isStoppedByShutdown(PoolRecord record, Throwable thrown) {
    Object pool = record.get();
    return (thrown instanceof InterruptedException
            || Exceptions.causeOf(thrown) instanceof InterruptedException)
        && pool != null
        && record.adapter != null
        && record.adapter.hasInterruptedWorkers(pool);
  }

  private static final class Failing {
    final Failure failure;
    final Lane lane;
    final @Nullable WorkerRecord worker;
    @Nullable GuestRun guest;
    boolean ofTask = true;
    boolean endsSchedule;

    Failing(Failure failure, Lane lane, @Nullable WorkerRecord worker) {
      this.failure = failure;
      this.lane = lane;
      this.worker = worker;
    }
  }

  private static final class Loan extends WeakTable.Entry {
    final PoolRecord pool;
    final Lane lane;
    final @Nullable Loan outer;

    Loan(PoolRecord pool, Lane lane, @Nullable Loan outer) {
      super(Thread.currentThread());
      this.pool = pool;
      this.lane = lane;
      this.outer = outer;
    }
  }
}
