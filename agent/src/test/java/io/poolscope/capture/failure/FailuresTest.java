package io.poolscope.capture.failure;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.aggregate.Aggregator;
import io.poolscope.model.FailureGroup;
import io.poolscope.model.PoolOrigin;
import io.poolscope.pool.Labels;
import io.poolscope.task.TaskType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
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
              unread.get(unread.size() - 1), thrown, PoolOrigin.OTHER, TaskType.OTHER, null, null);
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

  private final Failures mailFailures = new Failures(() -> {});

  private Object fail(String message, String test) {
    Object future = new Object();
    Throwable thrown = new IllegalStateException(message);
    thrown.setStackTrace(new StackTraceElement[0]);
    mailFailures.confirm(
        mailFailures.begin(future, thrown, PoolOrigin.OTHER, TaskType.OTHER, null, test), false);
    return future;
  }

  private FailureGroup group() {
    Labels labels = new Aggregator((type, method) -> null, 0).labels(System.nanoTime());
    return mailFailures.snapshot(labels, true).get(0);
  }

  @Test
  void theMessageAndTheTestsAreOfFailuresThatNobodyRead() {
    for (int i = 0; i < 1000; i++) {
      mailFailures.read(fail("expected", "Careful.test" + i));
    }
    Object late = fail("read late", "Late.test");
    fail("lost", "Careless.test");
    mailFailures.read(late);

    FailureGroup group = group();
    assertThat(group.count).isEqualTo(1002);
    assertThat(group.message).isEqualTo("lost");
    assertThat(group.stack).doesNotContain("expected");
    assertThat(group.tests).containsExactly("Careless.test");
  }

  @Test
  void pastTheLimitOfExamplesThereIsNoMessageAndNotAWrongOne() {
    List<Object> batch =
        IntStream.range(0, 150).mapToObj(i -> fail("item " + i, "Batch.test" + i)).toList();
    assertThat(group().tests).hasSize(101).endsWith("~other");

    batch.subList(0, 149).forEach(mailFailures::read);

    assertThat(group().swallowed).isOne();
    assertThat(group().message).isNull();
    assertThat(group().stack).isEqualTo("java.lang.IllegalStateException");
  }

  @Test
  void aFailureOfAPoolThatMayHaveNoRowYetWaitsForTheNextSnapshot() {
    Aggregator aggregator = new Aggregator((type, method) -> null, 0);
    Failures failures = new Failures(() -> {});
    DroppedFutureCounters drops = new DroppedFutureCounters();
    Labels before = aggregator.labels(System.nanoTime() - 1);
    PoolOrigin mail = new PoolOrigin("mail", true, null);

    failures.confirm(
        failures.begin(null, new IllegalStateException(), mail, TaskType.OTHER, null, null), false);
    drops.add(mail, TaskType.OTHER, "discard", null, new Object(), null);

    assertThat(failures.snapshot(before, false)).isEmpty();
    assertThat(drops.snapshot(before, false)).isEmpty();
    assertThat(failures.snapshot(aggregator.labels(System.nanoTime()), false)).hasSize(1);
    assertThat(drops.snapshot(aggregator.labels(System.nanoTime()), false)).hasSize(1);
  }
}
