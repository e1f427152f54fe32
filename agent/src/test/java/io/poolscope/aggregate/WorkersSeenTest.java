package io.poolscope.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.capture.PoolCapture;
import io.poolscope.capture.TimingHandover;
import io.poolscope.capture.WorkerCapture;
import io.poolscope.capture.WorkerTable;
import io.poolscope.model.PoolOrigin;
import io.poolscope.task.TaskType;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** The collector's picture of a worker that moves on, or ends, without telling it. */
class WorkersSeenTest {
  private static final long MINUTE = TimeUnit.MINUTES.toNanos(1);

  private final PoolCapture pool = new PoolCapture(null, PoolOrigin.OTHER);
  private final Row row = new Row("pool", PoolOrigin.OTHER, new TypeRows((type, method) -> null));

  @Test
  void aWorkerThatEndedBeforeItsRecordWasMadeIsNotBusy() throws InterruptedException {
    Thread ended = new Thread(() -> {});
    ended.start();
    ended.join();
    WorkerCapture worker = new WorkerCapture(ended, pool);
    worker.begin(pool.lane(TaskType.OTHER), false, 0, 0);
    WorkerTable.addIfAbsent(worker);
    row.add(pool);

    pool.harvest.collectInto(row, 0);

    assertThat(pool.harvest.busy).isZero();
    assertThat(new WorkerSnapshots(row, 0).workers).isEmpty();
  }

  @Test
  void theAgeOfOneRunIsNotGivenToTheNext() {
    WorkerCapture worker = new WorkerCapture(Thread.currentThread(), pool);
    pool.workers.add(worker);
    row.add(pool);
    worker.begin(pool.lane(TaskType.OTHER), false, 0, 0);
    pool.harvest.collectInto(row, 0);
    assertThat(new WorkerSnapshots(row, MINUTE).workers.get(0).runningMillis).isEqualTo(60_000);

    worker.finish(new TimingHandover());
    worker.begin(pool.lane(TaskType.OTHER), false, 0, 0);

    assertThat(new WorkerSnapshots(row, MINUTE).workers.get(0).runningMillis).isZero();
  }

  @Test
  void aWorkerThatWasCountedAsBusyIsListedThoughItHasEndedSince() {
    WorkerCapture worker = new WorkerCapture(Thread.currentThread(), pool);
    WorkerTable.addIfAbsent(worker);
    row.add(pool);
    worker.begin(pool.lane(TaskType.OTHER), false, 0, 0);
    pool.harvest.collectInto(row, 0);

    worker.finish(new TimingHandover());
    WorkerTable.end(worker);

    assertThat(new GaugeSum(row.records, 0).active).isEqualTo(1);
    assertThat(new WorkerSnapshots(row, 0).workers).hasSize(1);
    pool.harvest.collectInto(row, 0);
    assertThat(new WorkerSnapshots(row, 0).workers).isEmpty();
  }
}
