package demo.leaks;

import demo.Pools;
import demo.Waits;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import org.slf4j.MDC;

/** Workers that keep going from idle to busy, and hold an MDC key only while they are busy. */
public final class TidyTraffic {
  private static final int WORKERS = 400;

  private final ThreadPoolExecutor pool;
  private final Semaphore inFlight = new Semaphore(WORKERS / 2);

  public TidyTraffic(String name) {
    MDC.clear();
    pool = Pools.fixed(name, WORKERS);
    Thread client = new Thread(this::send, "client");
    client.setDaemon(true);
    client.start();
  }

  private void send() {
    while (true) {
      inFlight.acquireUninterruptibly();
      pool.execute(this::serve);
    }
  }

  private void serve() {
    MDC.put("user", UserContext.SECRET);
    Waits.sleep(100 + ThreadLocalRandom.current().nextInt(200));
    MDC.clear();
    inFlight.release();
  }
}
