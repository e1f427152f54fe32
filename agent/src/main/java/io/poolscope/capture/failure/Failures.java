package io.poolscope.capture.failure;

import io.poolscope.jvm.Frames;
import io.poolscope.jvm.WeakTable;
import io.poolscope.memory.Store;
import io.poolscope.model.FailureGroup;
import io.poolscope.model.PoolOrigin;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.pool.Labels;
import io.poolscope.task.TaskType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Every task failure, in groups, and which of them nobody has read. */
public final class Failures {
  private static final int MAX_GROUPS = 1000;
  private static final long GRACE_NANOS = TimeUnit.MINUTES.toNanos(1);

  /**
   * One for each 512 bytes of heap: less than the exception that the application keeps with each.
   */
  private static final int MAX_WAITING =
      (int) Math.min(1 << 21, Runtime.getRuntime().maxMemory() >> 9);

  /**
   * Under ZGC more would take a medium page, for which an attach leaves no room beyond the jar's.
   */
  private static final int BUCKETS = 16_384;

  private static final int WAKE_EVERY = 8192;
  private static final int UNREAD_BYTES = 80;

  /** Without its text. */
  private static final int GROUP_BYTES = 1024;

  private final ConcurrentMap<List<Object>, FailureCounters> groups = new ConcurrentHashMap<>();
  private final FailureCounters other =
      new FailureCounters(
          PoolOrigin.OTHER, TaskType.OTHER, PoolSnapshot.OTHER, null, new FailureText());
  private final WeakTable<UnreadFailure> waiting =
      new WeakTable<>(BUCKETS, Store.UNREAD_FAILURES, UNREAD_BYTES);
  private final AtomicLong begun = new AtomicLong();
  private final AtomicLong unfollowed = new AtomicLong();
  private final Runnable wakeCollector;

  public Failures(Runnable wakeCollector) {
    this.wakeCollector = wakeCollector;
  }

  /** The key is what a reader will come by, or null if the failure needs no reader. */
  public UnreadFailure begin(
      @Nullable Object key,
      Throwable thrown,
      PoolOrigin origin,
      TaskType type,
      @Nullable String submittedAt,
      @Nullable String test) {
    FailureCounters group = groupOf(thrown, origin, type);
    if (submittedAt != null && group != other) {
      group.submittedAt = submittedAt;
    }
    if (key == null) {
      return new UnreadFailure(null, group, test);
    }
    if (begun.incrementAndGet() % WAKE_EVERY == 0) {
      wakeCollector.run();
    }
    UnreadFailure failure = new UnreadFailure(key, group, test);
    if (waiting.size() < MAX_WAITING && waiting.add(key, failure)) {
      if (group != other) {
        group.examples.add(failure, thrown);
      }
      return failure;
    }
    unfollowed.incrementAndGet();
    return new UnreadFailure(null, group, test);
  }

  /** Without this, as when a cancellation wins the race, the failure is never counted. */
  public void confirm(UnreadFailure failure, boolean endsSchedule) {
    FailureCounters group = failure.group;
    group.lastMillis = System.currentTimeMillis();
    group.count.incrementAndGet();
    failure.confirm();
    if (endsSchedule) {
      group.endedSchedules.incrementAndGet();
    }
  }

  public void confirmEndOfThread(UnreadFailure failure) {
    failure.group.endedThreads.incrementAndGet();
    confirm(failure, false);
  }

  public boolean noneAwaitsReader() {
    return waiting.size() == 0;
  }

  public boolean awaitsReader(Object key) {
    return waiting.find(key) != null;
  }

  public void read(Object key) {
    UnreadFailure failure = waiting.find(key);
    try {
      failure = failure == null ? null : waiting.take(key);
    } finally {
      // Also if taking it out found no heap, or it would later look swallowed.
      if (failure != null) {
        failure.read();
      }
    }
  }

  public void sweep(long now) {
    waiting.sweep(
        failure -> {
          boolean collected = failure.get() == null;
          if (collected || now - failure.nanos > GRACE_NANOS) {
            failure.swallow();
          }
          return collected;
        });
  }

  /** Failures of which nobody knows whether they were read. */
  public long unfollowed() {
    return unfollowed.get();
  }

  /** At JVM exit no reader will come any more, so what is unread counts as swallowed. */
  public List<FailureGroup> snapshot(Labels labels, boolean exiting) {
    List<FailureGroup> all = new ArrayList<>();
    for (FailureCounters group : groups.values()) {
      if (labels.covers(group.madeNanos)) {
        all.add(group.snapshot(labels, exiting));
      }
    }
    if (other.count.get() > 0) {
      all.add(other.snapshot(labels, exiting));
    }
    all.removeIf(group -> group.count == 0);
    all.sort(
        Comparator.comparingLong((FailureGroup group) -> -group.swallowed)
            .thenComparingLong(group -> group.firstMillis));
    return all;
  }

  private FailureCounters groupOf(Throwable thrown, PoolOrigin origin, TaskType type) {
    String exception = thrown.getClass().getName();
    String thrownAt = Frames.spellOrNull(ThrowSites.of(thrown));
    List<Object> key = Arrays.asList(origin, type.key, exception, thrownAt);
    FailureCounters group = groups.get(key);
    if (group != null) {
      return group;
    }
    if (groups.size() >= MAX_GROUPS
        || !Store.FAILURE_GROUPS.hasRoomFor(GROUP_BYTES + StackText.USUAL_BYTES)) {
      return other;
    }
    FailureText text = new FailureText(thrown).spelledOut();
    FailureCounters made = new FailureCounters(origin, type, exception, thrownAt, text);
    if (!Store.FAILURE_GROUPS.reserve(GROUP_BYTES + text.bytes())) {
      return other;
    }

    group = groups.putIfAbsent(key, made);
    if (group != null) {
      Store.FAILURE_GROUPS.release(GROUP_BYTES + text.bytes());
    }
    return group != null ? group : made;
  }
}
