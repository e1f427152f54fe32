package io.poolscope.capture.failure;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.aggregate.Aggregator;
import io.poolscope.model.PoolOrigin;
import io.poolscope.pool.Labels;
import io.poolscope.task.TaskType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class FailuresTest {
  @Test
  void pastTheLimitOfUnreadFailuresFewWakeTheCollector() {
    AtomicInteger wakes = new AtomicInteger();
    Failures failures = new Failures(wakes::incrementAndGet);
    Throwable thrown = new IllegalStateException();
    thrown.setStackTrace(new StackTraceElement[0]);
    List<Object> unread = new ArrayList<>();
    Runnable fail =
        () -> {
          unread.add(new Object());
          failures.begin(
              unread.get(unread.size() - 1), thrown, PoolOrigin.OTHER, TaskType.OTHER, null);
        };
    while (failures.unfollowed() == 0) {
      fail.run();
    }
    wakes.set(0);

    for (int i = 0; i < 10_000; i++) {
      fail.run();
    }

    assertThat(failures.unfollowed()).isEqualTo(10_001);
    assertThat(wakes).hasValueBetween(1, 2);
  }

  @Test
  void aFailureOfAPoolThatMayHaveNoRowYetWaitsForTheNextSnapshot() {
    Aggregator aggregator = new Aggregator((type, method) -> null, 0);
    Failures failures = new Failures(() -> {});
    DroppedFutureCounters drops = new DroppedFutureCounters();
    Labels before = aggregator.labels(System.nanoTime() - 1);
    PoolOrigin mail = new PoolOrigin("mail", true, null);

    failures.confirm(
        failures.begin(null, new IllegalStateException(), mail, TaskType.OTHER, null), false);
    drops.add(mail, TaskType.OTHER, "discard", null, new Object());

    assertThat(failures.snapshot(before, false)).isEmpty();
    assertThat(drops.snapshot(before, false)).isEmpty();
    assertThat(failures.snapshot(aggregator.labels(System.nanoTime()), false)).hasSize(1);
    assertThat(drops.snapshot(aggregator.labels(System.nanoTime()), false)).hasSize(1);
  }
}
