package demo.harm;

import static java.util.concurrent.TimeUnit.SECONDS;

import demo.Gate;
import demo.Pools;
import demo.Waits;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Methods that an agent might call, each of which hangs until it is released, or throws. */
public final class HostileCode {
  private final CountDownLatch released = new CountDownLatch(1);
  private final List<Object> kept = new ArrayList<>();
  private final boolean throwing;

  public HostileCode(boolean throwing) {
    this.throwing = throwing;
  }

  public void release() {
    released.countDown();
  }

  private <T> T misbehave(T answer) {
    if (throwing && released.getCount() > 0) {
      throw new AssertionError("not for strangers");
    }
    Waits.until(released);
    return answer;
  }

  /** One task runs and three wait. */
  public void queue(String name) {
    ThreadPoolExecutor pool = Pools.fixed(name, 1, new Backlog());
    kept.add(Gate.holding(pool, 1));
    for (int i = 0; i < 3; i++) {
      pool.execute(new Order());
    }
  }

  /** One task completes and one keeps running. */
  public void threads(String name) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            1, 1, 0, SECONDS, new LinkedBlockingQueue<>(), work -> new Clerk(work, name + "-1"));
    pool.execute(new Order());
    kept.add(Gate.holding(pool, 1));
  }

  /** One task keeps running. */
  public void forkJoinPool() {
    kept.add(Gate.holding(new Splitter(), 1));
  }

  /** Returns once the worker has gone on to the next task. */
  public String exception(String name) {
    Runnable failing =
        () -> {
          throw new Declined();
        };
    CompletableFuture<String> outcome = new CompletableFuture<>();
    ThreadPoolExecutor pool = Pools.fixed(name, 1);
    kept.add(pool.submit(failing));
    pool.execute(() -> outcome.complete("the worker went on"));
    return outcome.join();
  }

  private final class Backlog extends LinkedTransferQueue<Runnable> {
    private static final long serialVersionUID = 1;

    @Override
    public int size() {
      return misbehave(super.size());
    }

    @Override
    public Iterator<Runnable> iterator() {
      return misbehave(super.iterator());
    }

    @Override
    public String toString() {
      return misbehave("backlog");
    }
  }

  private final class Order implements Runnable {
    @Override
    public void run() {}

    @Override
    public int hashCode() {
      return misbehave(1);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return misbehave(this == other);
    }

    @Override
    public String toString() {
      return misbehave("order");
    }
  }

  private final class Clerk extends Thread {
    Clerk(Runnable work, String name) {
      super(work, name);
    }

    // Newer pools ask a thread for its state before they start it.
    @Override
    public State getState() {
      return isAlive() ? misbehave(super.getState()) : State.NEW;
    }

    @Override
    public StackTraceElement[] getStackTrace() {
      return misbehave(super.getStackTrace());
    }

    @Override
    public String toString() {
      return misbehave("clerk");
    }
  }

  private final class Splitter extends ForkJoinPool {
    Splitter() {
      super(1);
    }

    @Override
    public int getPoolSize() {
      return misbehave(super.getPoolSize());
    }

    @Override
    public String toString() {
      return misbehave("splitter");
    }
  }

  private final class Declined extends RuntimeException {
    private static final long serialVersionUID = 1;

    @Override
    public String getMessage() {
      return misbehave("declined");
    }
  }
}
