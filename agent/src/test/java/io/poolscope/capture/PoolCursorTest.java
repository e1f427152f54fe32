package io.poolscope.capture;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.capture.delta.PackedTimings;
import io.poolscope.capture.delta.PoolCounts;
import io.poolscope.capture.delta.WorkerCounts;
import io.poolscope.model.PoolOrigin;
import io.poolscope.pool.PoolCatalog;
import io.poolscope.task.TaskType;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What the collector reads of a capture that is written by hand, with no hook and no clock. */
class PoolCursorTest {
  private static final long MINUTE = TimeUnit.MINUTES.toNanos(1);

  private final PoolCapture pool =
      new PoolCapture(
          new CaptureContext(new PoolCatalog(List.of(), List.of()), false, false),
          null,
          PoolOrigin.OTHER);
  private final TaskTypeCounters type = pool.types.of(TaskType.OTHER);
  private final PoolCursor cursor = new PoolCursor(pool);

  @Test
  void aWorkerThatEndedBeforeItsCaptureWasMadeIsNotBusy() throws InterruptedException {
    Thread ended = new Thread(() -> {});
    ended.start();
    ended.join();
    WorkerCapture worker = new WorkerCapture(ended, pool);
    worker.begin(type);
    WorkerTable.addIfAbsent(worker);

    WorkerCounts workers = cursor.read(0).workers;

    assertThat(workers.busy).isZero();
    assertThat(workers.listed).isEmpty();
    assertThat(workers.ended).isOne();
  }

  @Test
  void theAgeOfOneRunIsNotGivenToTheNext() {
    WorkerCapture worker = new WorkerCapture(Thread.currentThread(), pool);
    WorkerCursor seen = new WorkerCursor(worker);
    worker.begin(type);
    seen.readRun(0);
    assertThat(seen.state(Thread.currentThread(), MINUTE).runningNanos).isEqualTo(MINUTE);

    worker.finish();
    worker.begin(type);

    assertThat(seen.state(Thread.currentThread(), MINUTE).runningNanos).isZero();
  }

  @Test
  void aWorkerThatIsCountedAsBusyIsListedAndItsLastTaskIsCounted() {
    WorkerCapture worker = new WorkerCapture(Thread.currentThread(), pool);
    WorkerTable.addIfAbsent(worker);
    worker.begin(type);
    WorkerCounts before = cursor.read(0).workers;
    worker.finish();
    WorkerTable.end(worker);

    PoolCounts after = cursor.read(0);

    assertThat(before.busy).isOne();
    assertThat(before.listed).hasSize(1);
    assertThat(after.workers.listed).isEmpty();
    assertThat(after.types.get(0).tasks.completed).isOne();
  }

  @Test
  void eachTimingIsReadOnceHoweverTheBuffersAreCut() {
    WorkerCapture worker = new WorkerCapture(Thread.currentThread(), pool);
    pool.workers.all.add(worker);
    Random random = new Random(5);
    List<Long> read = new ArrayList<>();
    for (int nanos = 1; nanos <= 5000; nanos++) {
      worker.record(PackedTimings.runOf(0, 0, nanos));
      if (random.nextInt(nanos < 2500 ? 10 : 500) == 0 || nanos == 5000) {
        for (PackedTimings timings : cursor.read(0).timings) {
          IntStream.range(0, timings.size())
              .forEach(i -> read.add(PackedTimings.nanos(timings.get(i))));
        }
      }
    }
    assertThat(read.stream().sorted().toList())
        .isEqualTo(LongStream.rangeClosed(1, 5000).boxed().toList());
  }

  @Test
  void theSampleFollowsTheRateOfTheLastSecondAlone() {
    for (int second = 0; second < 120; second++) {
      assertThat(shiftAfterASecondOf(2000)).isZero();
    }
    for (int second = 0; second < 120; second++) {
      assertThat(10_000 >> shiftAfterASecondOf(10_000)).isBetween(1024, 2048);
    }
    assertThat(shiftAfterASecondOf(1000)).isZero();
  }

  private int shiftAfterASecondOf(int tasks) {
    for (int i = 0; i < tasks; i++) {
      type.countSubmitted();
    }
    cursor.read(0);
    cursor.plan(0, 1, false);
    return type.ticket.shift;
  }
}
