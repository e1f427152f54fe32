package io.poolscope.output.json;

import static java.util.Collections.emptyList;

import io.poolscope.model.DroppedFutures;
import io.poolscope.model.FailureGroup;
import io.poolscope.model.Snapshot;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer of /failures. */
public final class FailuresJson extends Document {
  public List<Failure> failures = emptyList();
  public List<Dropped> droppedFutures = emptyList();

  FailuresJson() {}

  /**
   * Messages can hold the application's data, so the caller says whether its reader may see them.
   */
  public FailuresJson(Snapshot snapshot, boolean withMessages) {
    failures =
        each(
            sorted(
                snapshot.failures,
                Comparator.<FailureGroup>comparingLong(group -> -group.swallowed)
                    .thenComparingLong(group -> -group.count)),
            group -> new Failure(group, withMessages));
    droppedFutures = each(snapshot.droppedFutures, Dropped::new);
  }

  public static final class Failure extends Document {
    public @Nullable String pool;
    public @Nullable String task;
    public @Nullable String exception;
    public @Nullable String message;
    public @Nullable String thrownAt;
    public @Nullable String submittedAt;
    public @Nullable Long count;
    public @Nullable Long swallowed;
    public @Nullable Long unread;
    public @Nullable Long endedSchedules;
    public @Nullable Long endedThreads;
    public @Nullable String first;
    public @Nullable String last;
    public @Nullable String stack;

    Failure() {}

    Failure(FailureGroup group, boolean withMessages) {
      pool = group.pool;
      task = group.task;
      exception = group.exception;
      message = withMessages ? group.message : null;
      thrownAt = group.thrownAt;
      submittedAt = group.submittedAt;
      count = group.count;
      swallowed = group.swallowed;
      unread = group.unread;
      endedSchedules = group.endedSchedules;
      endedThreads = group.endedThreads;
      first = timestamp(group.firstMillis);
      last = timestamp(group.lastMillis);
      stack = withMessages ? group.stack : group.stackWithoutMessages;
    }
  }

  public static final class Dropped extends Document {
    public @Nullable String pool;
    public @Nullable String task;
    public @Nullable String policy;
    public @Nullable String submittedAt;
    public @Nullable Long count;
    public @Nullable String first;
    public @Nullable String last;

    Dropped() {}

    Dropped(DroppedFutures dropped) {
      pool = dropped.pool;
      task = dropped.task;
      policy = dropped.policy;
      submittedAt = dropped.submittedAt;
      count = dropped.count;
      first = timestamp(dropped.firstMillis);
      last = timestamp(dropped.lastMillis);
    }
  }
}
