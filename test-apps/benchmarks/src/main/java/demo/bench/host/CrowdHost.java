package demo.bench.host;

import demo.bench.jvm.Agent;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** 1,000 workers, 100 frames deep, that fall behind on the cause given: lock, sleep or cpu. */
public final class CrowdHost {
  public static final String POOL = Agent.POOL_PREFIX + "crowd";
  private static final int WORKERS = 1000;
  private static final int FRAMES = 100;
  private static final Lock LOCK = new ReentrantLock(true);

  private static volatile long sink;

  private CrowdHost() {}

  public static void main(String[] args) throws IOException {
    ThreadPoolExecutor pool =
        (ThreadPoolExecutor) Executors.newFixedThreadPool(WORKERS, new PoolThreads(POOL));
    pool.prestartAllCoreThreads();
    // Every worker keeps moving, so no stack can be used twice for long.
    Runnable work =
        switch (args[0]) {
          case "lock" -> CrowdHost::takeTurn;
          case "cpu" -> CrowdHost::compute;
          default -> () -> pause(700);
        };
    Load load =
        new Load(
            Duration.ofSeconds(1),
            () -> {
              for (int i = 0; i < 2 * WORKERS; i++) {
                pool.execute(() -> descend(FRAMES, work));
              }
              return 2 * WORKERS;
            });
    Questions.answer(load::stop);
  }

  private static void descend(int frames, Runnable work) {
    if (frames == 0) {
      work.run();
    } else {
      descend(frames - 1, work);
    }
  }

  private static void takeTurn() {
    LOCK.lock();
    try {
      pause(1);
    } finally {
      LOCK.unlock();
    }
  }

  private static void compute() {
    long value = sink;
    for (int i = 0; i < 20_000_000; i++) {
      value = value * 31 + (value >>> 7) + i;
    }
    sink = value;
  }

  private static void pause(long millis) {
    LockSupport.parkNanos(millis * 1_000_000);
  }
}
