package demo.views;

import demo.Gate;
import demo.Waits;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A pool whose worker's name and whose exception hold markup, quotes, a newline and escapes. */
public final class HostileText {
  private static final String TEXT =
      "</script><!--<img src=x onerror=\"alert('hit')\">\n\033]0;title\007\033[31m&amp;";

  private final ThreadPoolExecutor pool;

  public HostileText(String name) {
    pool =
        new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            worker -> new Thread(worker, name + "-1"));
    pool.submit(HostileText::fail);
    Waits.untilCompleted(pool, 1);
    pool.execute(() -> Thread.currentThread().setName("thread " + TEXT));
    Gate.holding(pool, 1);
  }

  private static void fail() {
    throw new IllegalStateException("message " + TEXT);
  }
}
