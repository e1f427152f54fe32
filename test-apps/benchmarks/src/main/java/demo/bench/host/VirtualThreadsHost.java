package demo.bench.host;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;

/**
 * As many parked virtual threads as the argument says, in 20 groups. Asked to stop, it gives the
 * nanoseconds that starting and ending another takes.
 */
public final class VirtualThreadsHost {
  private static final int FRAMES = 10;
  private static final int AT_A_TIME = 1000;
  private static final int BATCHES = 2000;

  private VirtualThreadsHost() {}

  public static void main(String[] args)
      throws IOException, ReflectiveOperationException, InterruptedException {
    // Reflection keeps this module at Java 17.
    ThreadFactory factory =
        (ThreadFactory)
            Class.forName("java.lang.Thread$Builder")
                .getMethod("factory")
                .invoke(Thread.class.getMethod("ofVirtual").invoke(null));
    int threads = Integer.parseInt(args[0]);
    CountDownLatch started = new CountDownLatch(threads);
    for (int i = 0; i < threads; i++) {
      Thread thread =
          factory.newThread(
              () -> {
                started.countDown();
                ThreadsHost.descend(FRAMES, Long.MAX_VALUE);
              });
      thread.setName(PoolThreads.poolName(i % ThreadsHost.GROUPS) + "-" + i);
      thread.start();
    }
    started.await();
    // From a virtual thread, so that one carrier does all and no wake-up across cores is timed.
    Questions.answer(
        () ->
            CompletableFuture.supplyAsync(
                    () -> nanosToStart(factory), task -> factory.newThread(task).start())
                .join());
  }

  private static long nanosToStart(ThreadFactory factory) {
    long start = System.nanoTime();
    for (int batch = 0; batch < BATCHES; batch++) {
      CountDownLatch ended = new CountDownLatch(AT_A_TIME);
      for (int i = 0; i < AT_A_TIME; i++) {
        factory.newThread(ended::countDown).start();
      }
      try {
        ended.await();
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
    return (System.nanoTime() - start) / (BATCHES * AT_A_TIME);
  }
}
