package demo.names;

import demo.Waits;
import java.util.Collections;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;

/** Application code that hands tasks to a pool, bare and in each of the usual wrappers. */
public final class OrderService {
  private final ThreadPoolExecutor pool;

  public OrderService() {
    pool = init();
  }

  private static ThreadPoolExecutor init() {
    return (ThreadPoolExecutor) Executors.newFixedThreadPool(2);
  }

  public void place() {
    pool.execute(() -> {});
  }

  public void ship() throws InterruptedException, ExecutionException {
    pool.submit(() -> "shipped").get();
  }

  public void bill() {
    CompletableFuture.supplyAsync(() -> "billed", pool).join();
  }

  public void refund() {
    pool.execute(() -> Waits.sleep(1));
    pool.execute(() -> Waits.sleep(2));
  }

  /** Sends five messages. */
  public void notifyCustomer() throws InterruptedException, ExecutionException {
    pool.execute(new SmsSender());
    pool.submit(new SmsSender()).get();
    pool.submit(Executors.callable(new SmsSender())).get();
    CompletableFuture.runAsync(new SmsSender(), pool).join();
    pool.execute(decorated(new SmsSender()));
  }

  /** Makes three queries. */
  public void quote() throws InterruptedException, ExecutionException {
    pool.submit(new PriceQuery()).get();
    pool.invokeAll(Collections.singleton(new PriceQuery()));
    new ExecutorCompletionService<Integer>(pool).submit(new PriceQuery()).get();
  }

  private static Runnable decorated(Runnable task) {
    return () -> task.run();
  }
}
