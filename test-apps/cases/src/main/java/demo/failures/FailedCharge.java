package demo.failures;

import demo.Gate;
import demo.Pools;
import demo.Waits;
import java.util.Collections;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;

/** One failing task, whose future is dropped either unread or after it was read. */
public final class FailedCharge {
  /** Ways to lose the failure. */
  public enum Swallowing {
    SUBMIT,
    SCHEDULER_EXECUTE,
    RUN_ASYNC,
    LATER_STAGE,
    ONLY_PROPAGATED,
    STAGE_RUN_AT_ONCE,
    INVOKE_ALL,
    COMPLETION_SERVICE
  }

  /** The healthy twins. */
  public enum Handling {
    GET,
    JOIN,
    JOIN_LATER_STAGE,
    EXCEPTIONALLY,
    EXCEPTIONALLY_ADDED_LATE,
    HANDLE,
    WHEN_COMPLETE,
    INVOKE_ALL,
    INVOKE_ANY,
    COMPLETION_SERVICE,
    UNCAUGHT_HANDLER
  }

  private final ThreadPoolExecutor pool;
  private final Charge charge = new Charge();

  public FailedCharge(String name, boolean scheduler) {
    ThreadFactory threads = Pools.threads(name);
    pool = scheduler ? Pools.scheduled(name, 1) : Pools.fixed(name, 1);
    pool.setThreadFactory(
        worker -> {
          Thread thread = threads.newThread(worker);
          thread.setUncaughtExceptionHandler((dead, failure) -> {});
          return thread;
        });
    Pools.prestart(pool);
  }

  public void swallow(Swallowing way) throws InterruptedException {
    switch (way) {
      case SUBMIT:
        pool.submit((Runnable) charge);
        break;
      case SCHEDULER_EXECUTE:
        pool.execute(charge);
        break;
      case RUN_ASYNC:
        async();
        break;
      case LATER_STAGE:
        CompletableFuture.completedFuture("cart").thenRunAsync(charge, pool);
        break;
      case STAGE_RUN_AT_ONCE:
        pool.execute(new Charge.InStage());
        break;
      case ONLY_PROPAGATED:
        async().thenApply(unused -> "receipt");
        break;
      case INVOKE_ALL:
        pool.invokeAll(Collections.singleton(charge));
        break;
      case COMPLETION_SERVICE:
        completionService().take();
        break;
    }
    Waits.untilCompleted(pool, 1);
  }

  public void handle(Handling way) throws InterruptedException {
    try {
      runAndRead(way);
    } catch (ExecutionException | CompletionException seen) {
      // The application has the failure in its hands.
    }
    Waits.untilCompleted(pool, 1);
  }

  private void runAndRead(Handling way) throws InterruptedException, ExecutionException {
    switch (way) {
      case GET:
        pool.submit((Runnable) charge).get();
        break;
      case JOIN:
        async().join();
        break;
      case JOIN_LATER_STAGE:
        async().thenApply(unused -> "receipt").join();
        break;
      case EXCEPTIONALLY:
        beforeItRuns(future -> future.exceptionally(failure -> null));
        break;
      case EXCEPTIONALLY_ADDED_LATE:
        CompletableFuture<Void> failed = async();
        Waits.until(failed::isDone);
        failed.exceptionally(failure -> null);
        break;
      case HANDLE:
        beforeItRuns(future -> future.handle((result, failure) -> "handled"));
        break;
      case WHEN_COMPLETE:
        beforeItRuns(future -> future.whenComplete((result, failure) -> {}));
        break;
      case INVOKE_ALL:
        pool.invokeAll(Collections.singleton(charge)).get(0).get();
        break;
      case INVOKE_ANY:
        pool.invokeAny(Collections.singleton(charge));
        break;
      case COMPLETION_SERVICE:
        completionService().take().get();
        break;
      case UNCAUGHT_HANDLER:
        pool.execute(charge);
        break;
    }
  }

  /** A running task is cancelled, and answers the interrupt with an exception. */
  public void cancelWhileRunning() {
    CountDownLatch running = new CountDownLatch(1);
    Future<?> future =
        pool.submit(
            () -> {
              running.countDown();
              new CountDownLatch(1).await();
              return null;
            });
    Waits.until(running);
    future.cancel(true);
    Waits.untilCompleted(pool, 1);
  }

  private void beforeItRuns(Consumer<CompletableFuture<Void>> addStage) {
    Gate gate = Gate.holding(pool, 1);
    addStage.accept(async());
    gate.open();
    Waits.untilCompleted(pool, 2);
  }

  private CompletableFuture<Void> async() {
    return CompletableFuture.runAsync(charge, pool);
  }

  private CompletionService<Void> completionService() {
    CompletionService<Void> service = new ExecutorCompletionService<>(pool);
    service.submit(charge);
    return service;
  }
}
