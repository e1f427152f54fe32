package demo.bench.host;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.util.concurrent.locks.LockSupport;

/**
 * As many plain threads as the first argument says, in 20 groups and 40 frames deep. With "moving",
 * each wakes every 2 s.
 */
public final class ThreadsHost {
  public static final int GROUPS = 20;
  private static final int FRAMES = 40;
  private static final long STACK_BYTES = 256 * 1024;

  private ThreadsHost() {}

  public static void main(String[] args) throws IOException {
    long parkNanos = args[1].equals("moving") ? SECONDS.toNanos(2) : Long.MAX_VALUE;
    for (int i = 0; i < Integer.parseInt(args[0]); i++) {
      Thread thread =
          new Thread(
              null,
              () -> descend(FRAMES, parkNanos),
              PoolThreads.poolName(i % GROUPS) + "-" + i,
              STACK_BYTES);
      thread.setDaemon(true);
      thread.start();
    }
    Questions.answer(() -> 0);
  }

  static void descend(int frames, long parkNanos) {
    if (frames > 0) {
      descend(frames - 1, parkNanos);
    }
    while (!Thread.interrupted()) {
      LockSupport.parkNanos(parkNanos);
    }
  }
}
