package demo.harm;

import demo.Gate;
import demo.Waits;
import java.util.Arrays;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A backlog fills the heap, and the application clears the queue to get out of it. */
public final class ClearedBacklog {
  private static final int TRIES = 20;

  private final ThreadPoolExecutor pool =
      new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
  private final Gate gate = Gate.holding(pool, 1);

  /**
   * Returns the length of a large array that it could make afterwards, or 0 if none in ten seconds.
   */
  public int fillAndClear() {
    // So that nothing is left to be loaded when the heap is full.
    pool.execute(new Upload());
    pool.getQueue().clear();
    Waits.sleep(1);
    try {
      while (true) {
        pool.execute(new Upload());
      }
    } catch (OutOfMemoryError full) {
      pool.getQueue().clear();
    }
    for (int i = 0; i < TRIES; i++) {
      try {
        return new byte[8 << 20].length;
      } catch (OutOfMemoryError stillFull) {
        Waits.sleep(500);
      }
    }
    return 0;
  }

  public void finish() {
    gate.open();
    pool.shutdown();
  }

  private static final class Upload implements Runnable {
    private final byte[] body = new byte[64 << 10];

    @Override
    public void run() {
      Arrays.fill(body, (byte) 1);
    }
  }
}
