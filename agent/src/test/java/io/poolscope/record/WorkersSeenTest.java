package io.poolscope.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.pool.Origin;
import io.poolscope.pool.TaskType;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** The collector's picture of a worker that moves on, or ends, without telling it. */
class WorkersSeenTest {
  private static final long MINUTE = TimeUnit.MINUTES.toNanos(1);

  private final PoolRecord pool = new PoolRecord(null, Origin.OTHER);
  private final Row row = new Row("pool", Origin.OTHER, new TypeRows((type, method) -> null));

  @Test
  void aWorkerThatEndedBeforeItsRecordWasMadeIsNotBusy() throws InterruptedException {
    Thread ended = new Thread(() -> {});
    ended.start();
    ended.join();
    WorkerRecord worker = new WorkerRecord(ended, pool);
    worker.begin(pool.lane(TaskType.OTHER), false, 0, 0);
    Workers.addIfAbsent(worker);
    row.add(pool);

    pool.harvest.collectInto(row, 0);

    assertThat(pool.harvest.busy).isZero();
    assertThat(new Crew(row, 0).workers).isEmpty();
  }

  @Test
  void theAgeOfOneRunIsNotGivenToTheNext() {
    WorkerRecord worker = new WorkerRecord(Thread.currentThread(), pool);
    pool.workers.add(worker);
    row.add(pool);
    worker.begin(pool.lane(TaskType.OTHER), false, 0, 0);
    pool.harvest.collectInto(row, 0);
    assertThat(new Crew(row, MINUTE).workers.get(0).runningMillis).isEqualTo(60_000);

    worker.finish(new Handover());
    worker.begin(pool.lane(TaskType.OTHER), false, 0, 0);

    assertThat(new Crew(row, MINUTE).workers.get(0).runningMillis).isZero();
  }

  @Test
  void aWorkerThatWasCountedAsBusyIsListedThoughItHasEndedSince() {
    WorkerRecord worker = new WorkerRecord(Thread.currentThread(), pool);
    Workers.addIfAbsent(worker);
    row.add(pool);
    worker.begin(pool.lane(TaskType.OTHER), false, 0, 0);
    pool.harvest.collectInto(row, 0);

    worker.finish(new Handover());
    Workers.end(worker);

    assertThat(new Gauges(row.records, 0).active).isEqualTo(1);
    assertThat(new Crew(row, 0).workers).hasSize(1);
    pool.harvest.collectInto(row, 0);
    assertThat(new Crew(row, 0).workers).isEmpty();
  }
}
