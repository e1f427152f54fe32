package demo.harm;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import demo.Pools;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;

/** Runs a task, waits for the end of stdin, and then returns, or throws if told to. */
public final class ShortMain {
  private ShortMain() {}

  public static void main(String[] args) throws Exception {
    // No shutdown, which the default security policy forbids.
    ExecutorService pool =
        new ThreadPoolExecutor(
            0, 1, 1, MILLISECONDS, new LinkedBlockingQueue<>(), Pools.threads("short"));
    System.out.println(pool.submit(() -> "ready").get());
    System.in.read();
    if (Arrays.asList(args).contains("throw")) {
      throw new IllegalStateException("main failed");
    }
  }
}
