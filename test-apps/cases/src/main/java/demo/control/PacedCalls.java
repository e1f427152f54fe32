package demo.control;

import demo.Pools;
import demo.Traffic;
import demo.Waits;
import java.util.PriorityQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Calls at a steady rate, to a peer that serves only so many at once. No stack shows that limit.
 */
public final class PacedCalls {
  private static final int ROOMY = 1000;

  private final PriorityQueue<Long> freeAt = new PriorityQueue<>();
  private final int callMillis;

  /** Each call holds one of the peer's workers for that long. */
  public PacedCalls(Executor pool, int perSecond, int callMillis, int peerWorkers) {
    this.callMillis = callMillis;
    for (int i = 0; i < peerWorkers; i++) {
      freeAt.add(now());
    }
    long start = now();
    long[] sent = {0};
    Traffic.every(
        5,
        () -> {
          for (; sent[0] < (now() - start) * perSecond / 1000; sent[0]++) {
            pool.execute(this::call);
          }
        });
  }

  public static void onRoomyPeer(Executor pool, int perSecond, int callMillis) {
    PacedCalls unused = new PacedCalls(pool, perSecond, callMillis, ROOMY);
  }

  private void call() {
    Waits.sleep(Math.max(0, answerAt() - now()));
  }

  private synchronized long answerAt() {
    long answerAt = Math.max(now(), freeAt.remove()) + callMillis;
    freeAt.add(answerAt);
    return answerAt;
  }

  private static long now() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }

  /** With a fixed pool of its own. */
  public static final class InPool {
    private final ThreadPoolExecutor pool;

    public InPool(String name, int threads, int perSecond, int callMillis, int peerWorkers) {
      pool = Pools.fixed(name, threads);
      Pools.prestart(pool);
      PacedCalls unused = new PacedCalls(pool, perSecond, callMillis, peerWorkers);
    }

    public String sizes() {
      return pool.getCorePoolSize() + "/" + pool.getMaximumPoolSize();
    }

    public void setMax(int max) {
      pool.setMaximumPoolSize(max);
    }
  }
}
