package demo.harm;

import demo.Pools;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** A single-thread executor that relies on the garbage collector to shut it down. */
public final class DroppedExecutor {
  private final Thread worker;
  private @Nullable ExecutorService executor;

  public DroppedExecutor(String name) throws InterruptedException, ExecutionException {
    executor = Executors.newSingleThreadExecutor(Pools.threads(name));
    worker = executor.submit(Thread::currentThread).get();
  }

  public boolean dropAndSeeIfWorkerLives() {
    executor = null;
    System.gc();
    return worker.isAlive();
  }
}
