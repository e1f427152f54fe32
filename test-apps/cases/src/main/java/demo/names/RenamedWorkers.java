package demo.names;

import demo.Pools;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;

/** Pools whose tasks put the request into their thread's name, and leave it there. */
public final class RenamedWorkers {
  private final List<ExecutorService> pools = new ArrayList<>();

  /** Each pattern makes the new name from the old one and the request. */
  public RenamedWorkers(String request) throws InterruptedException, ExecutionException {
    rename(Pools.fixed("replaced", 1), "%2$s", request);
    rename(Pools.fixed("extended", 2), "%s [%s]", request);
    rename(Pools.fixed("prefixed", 1), "%2$s %1$s", request);
    rename((ThreadPoolExecutor) Executors.newFixedThreadPool(1), "%2$s", request);
    rename(new RunnerFactory().pool("settable", request), "%s %s", request);
  }

  private void rename(ThreadPoolExecutor pool, String pattern, String request)
      throws InterruptedException, ExecutionException {
    pools.add(pool);
    for (int i = 0; i < pool.getCorePoolSize(); i++) {
      pool.submit(
              () ->
                  Thread.currentThread()
                      .setName(String.format(pattern, Thread.currentThread().getName(), request)))
          .get();
    }
  }

  /** One task for each pool. */
  public void work() throws InterruptedException, ExecutionException {
    for (ExecutorService pool : pools) {
      pool.submit(() -> {}).get();
    }
  }

  /** Neither field is final, and only one is a setting. */
  private static final class RunnerFactory {
    private String name = "";
    private String lastRequest = "";

    ThreadPoolExecutor pool(String poolName, String request) {
      name = poolName;
      lastRequest = request;
      return (ThreadPoolExecutor)
          Executors.newFixedThreadPool(1, work -> new Thread(work, name + "-1"));
    }

    @Override
    public String toString() {
      return name + " after " + lastRequest;
    }
  }
}
