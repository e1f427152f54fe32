package demo.kinds;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A fixed ThreadPoolExecutor whose workers are virtual threads. */
public final class VirtualWorkers {
  private static final ThreadLocal<String> USER = new ThreadLocal<>();

  private final ExecutorService pool;

  public VirtualWorkers(String name, int size) throws ReflectiveOperationException {
    pool = Executors.newFixedThreadPool(size, ThreadPerTask.virtualThreads(name));
  }

  public void run(int tasks) {
    Work.invoices(pool, tasks);
  }

  public void leakUsers(int tasks) {
    for (int i = 0; i < tasks; i++) {
      String user = "user-" + i;
      Work.awaitDone(pool.submit(() -> USER.set(user)));
    }
  }
}
