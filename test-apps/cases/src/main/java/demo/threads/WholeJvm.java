package demo.threads;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import demo.Pools;
import demo.Traffic;
import demo.Waits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;

/** Loads that are about the JVM as a whole, each for a JVM of its own. */
public final class WholeJvm {
  private final List<Object> kept = new ArrayList<>();
  private volatile Object garbage = "";

  public WholeJvm() {}

  /**
   * For a serial heap of 128 MB: it fills the old generation, so that every collection is a full
   * one.
   */
  public void thrash(String name) {
    for (int i = 0; i < 900; i++) {
      Object[] small = new Object[5000];
      Arrays.setAll(small, unused -> new Object());
      kept.add(small);
    }
    ExecutorService pool = Pools.fixed(name, 2);
    Traffic.every(1, "allocator", () -> garbage = new byte[100][20_000]);
    Traffic.every(1, () -> pool.execute(() -> Waits.sleep(50)));
  }

  public int garbageHash() {
    return System.identityHashCode(garbage);
  }

  /** Tasks of 20 steps of 100 ms, which the pool keeps up with. */
  public void steps(String name) {
    ExecutorService pool = Pools.fixed(name, 8);
    Traffic.every(
        400, () -> pool.execute(() -> IntStream.range(0, 20).forEach(step -> Waits.sleep(100))));
  }

  /** A thread for each core, each of which computes for this share of the time. */
  public void compute(String name, int percent) {
    for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++) {
      Traffic.every(100 - percent, name + "-" + i, () -> render(percent));
    }
  }

  private static void render(int millis) {
    long end = System.nanoTime() + MILLISECONDS.toNanos(millis);
    while (System.nanoTime() < end) {
      // Reading the clock is the work.
    }
  }

  /** Four tasks of 400 ms on each full second. */
  public void eachSecond(String name) {
    ExecutorService pool = Pools.fixed(name, 4);
    Runnable four = () -> IntStream.range(0, 4).forEach(i -> pool.execute(() -> Waits.sleep(400)));
    Pools.scheduled(name + "-clock", 1).scheduleAtFixedRate(four, 0, 1, SECONDS);
  }

  public void takeForEver(String name) {
    ExecutorService pool = Pools.fixed(name, 8);
    IntStream.range(0, 8).forEach(i -> pool.submit(() -> new LinkedBlockingQueue<String>().take()));
  }

  /** One waiting thread with each of these many names. */
  public void manyNames(int names) {
    for (int i = 0; i < names; i++) {
      Traffic.every(600_000, "tenant-" + (char) ('a' + i / 26) + (char) ('a' + i % 26), () -> {});
    }
  }

  public void plainThread(String name) {
    Traffic.every(600_000, name, () -> {});
  }
}
