package demo.names;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Pools whose threads all have a given name, made in one of two places. */
public final class NamedThreads {
  private final List<ExecutorService> pools = new ArrayList<>();

  public void here(String thread) throws InterruptedException, ExecutionException {
    use(Executors.newFixedThreadPool(1, worker -> new Thread(worker, thread)));
  }

  public void elsewhere(String thread) throws InterruptedException, ExecutionException {
    use(Executors.newFixedThreadPool(1, worker -> new Thread(worker, thread)));
  }

  private void use(ExecutorService pool) throws InterruptedException, ExecutionException {
    pools.add(pool);
    pool.submit(new SmsSender()).get();
  }
}
