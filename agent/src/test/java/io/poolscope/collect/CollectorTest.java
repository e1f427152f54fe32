package io.poolscope.collect;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.aggregate.Aggregator;
import io.poolscope.capture.Capture;
import io.poolscope.kind.threadpool.ThreadPoolAdapter;
import io.poolscope.model.ApplicationPackages;
import io.poolscope.pool.PoolCatalog;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

/** The hooks are called by hand, so that some can be left out as a full heap would. */
class CollectorTest {
  private final PoolCatalog catalog = new PoolCatalog(List.of(new NoWorkers()), List.of());
  private final Capture capture = new Capture(catalog, false, false);
  private final Collector collector =
      new Collector(
          capture,
          catalog,
          () -> ApplicationPackages.UNKNOWN,
          new Aggregator((type, method) -> null, 0),
          0);

  @Test
  void countsDoNotWaitForAFirstThreadWhoseStartWasMissed() throws InterruptedException {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    Runnable task = () -> {};
    capture.submissions.submitted(task, pool);
    Thread worker =
        new Thread(
            () -> {
              capture.runs.started(task, pool);
              capture.runs.idle(pool);
            });
    worker.start();
    worker.join();

    assertThat(collector.snapshot(false).pools)
        .singleElement()
        .satisfies(row -> assertThat(row.tasks.completed).isOne());
    pool.shutdown();
  }

  /** The real one reads fields that only an agent can open. */
  private static final class NoWorkers extends ThreadPoolAdapter {
    @Override
    public Map<Thread, Boolean> workers(Object pool) {
      return Map.of();
    }
  }
}
