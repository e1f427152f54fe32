package io.poolscope.output.alert;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.poolscope.config.Channel;
import io.poolscope.log.Log;
import io.poolscope.model.Finding;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Serves one channel on a thread of its own, which starts with the first event. This object's lock
 * guards all but {@link #attempt}, and is never held during a request or a write to the log.
 */
final class ChannelSender {
  private final long startNanos = System.nanoTime();
  private final DeliveryAttempt attempt;
  private final ThreadFactory threads;
  private final AlertDeduplicator deduplicator = new AlertDeduplicator();
  private final ChannelQueue queue;
  private volatile Channel channel;
  private volatile @Nullable String failure;
  private @Nullable Thread thread;
  private boolean closed;

  ChannelSender(
      Channel channel, DeliveryAttempt attempt, DeliveryCounters counters, ThreadFactory threads) {
    this.channel = channel;
    this.threads = threads;
    this.attempt = attempt;
    queue = new ChannelQueue(channel.type, counters, new Random());
  }

  /** Takes an edited entry over if it leads to the same place, so that nothing is told twice. */
  boolean adopt(Channel edited) {
    boolean same = edited.type == channel.type && edited.url.equals(channel.url);
    if (same) {
      channel = edited;
    }
    return same;
  }

  boolean isChat() {
    return channel.type != Channel.Type.WEBHOOK;
  }

  /** An event with a subject is silenced while that subject repeats. */
  synchronized void tell(Channel.Topic topic, AlertEvent event, @Nullable String subject) {
    if (channel.topics.contains(topic)
        && (subject == null || deduplicator.admits(subject, event.severity, now()))) {
      queue.add(event, now());
    }
  }

  synchronized void observe(List<Finding> findings, long wallMillis) {
    deduplicator
        .findings(channel, findings, now(), wallMillis)
        .forEach(each -> queue.add(each, now()));
  }

  /** Lets go what has been told since the last call, so that one tick makes one message. */
  synchronized void dispatch() {
    if (closed || queue.isEmpty()) {
      return;
    }
    if (thread == null || !thread.isAlive()) {
      thread = threads.newThread(this::deliverAll);
      thread.start();
    }
    notifyAll();
  }

  private void deliverAll() {
    for (List<AlertEvent> events = next(); !events.isEmpty(); events = next()) {
      Channel to = channel;
      DeliveryOutcome outcome;
      try {
        outcome = attempt.send(to, events);
      } catch (RuntimeException | LinkageError | OutOfMemoryError trouble) {
        outcome = new DeliveryOutcome(events.size(), trouble.getClass().getName(), false, 0);
      }
      if (!isClosed()) {
        report(to, outcome.failure);
        settle(outcome);
      }
    }
  }

  /** Waits for events that are due, and returns none once closed. */
  private synchronized List<AlertEvent> next() {
    while (!closed) {
      List<AlertEvent> due = queue.due(now());
      if (!due.isEmpty()) {
        return due;
      }
      pause(queue.isEmpty() ? 0 : Math.max(1, queue.millisToWait(now())));
    }
    return Collections.emptyList();
  }

  private synchronized void settle(DeliveryOutcome outcome) {
    if (!closed) {
      queue.settle(outcome, now());
      notifyAll();
    }
  }

  private void report(Channel to, @Nullable String cause) {
    String before = failure;
    failure = cause;
    if (cause != null && !cause.equals(before)) {
      Log.warn(problem(to, cause));
    } else if (cause == null && before != null) {
      Log.info("alerts reach " + to + " again");
    }
  }

  @Nullable String problem() {
    String cause = failure;
    return cause == null ? null : problem(channel, cause);
  }

  private static String problem(Channel to, String cause) {
    return "An alert to " + to + " of the configuration failed: " + cause + ".";
  }

  synchronized void hurry() {
    queue.skipPause();
    dispatch();
  }

  /** Does not wait for a service whose last delivery failed. */
  synchronized void awaitEmpty(long deadlineNanos) {
    long left;
    while (!queue.isEmpty()
        && !queue.isBackingOff()
        && (left = NANOSECONDS.toMillis(deadlineNanos - System.nanoTime())) > 0) {
      pause(left);
    }
  }

  // Each caller waits in a loop of its own.
  @SuppressWarnings("WaitNotInLoop")
  private synchronized void pause(long millis) {
    try {
      wait(millis);
    } catch (InterruptedException ignored) {
      // The application may interrupt any thread.
    }
  }

  private synchronized boolean isClosed() {
    return closed;
  }

  synchronized void close() {
    closed = true;
    queue.dropAll();
    attempt.close();
    notifyAll();
  }

  private long now() {
    return NANOSECONDS.toMillis(System.nanoTime() - startNanos);
  }
}
