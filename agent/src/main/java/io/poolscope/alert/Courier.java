package io.poolscope.alert;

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
 * guards all but {@link #post}, and is never held during a request or a write to the log.
 */
final class Courier {
  private final long startNanos = System.nanoTime();
  private final Post post;
  private final ThreadFactory threads;
  private final Sieve sieve = new Sieve();
  private final Outbox outbox;
  private volatile Channel channel;
  private volatile @Nullable String failure;
  private @Nullable Thread thread;
  private boolean closed;

  Courier(Channel channel, Sender sender, Tally tally, ThreadFactory threads) {
    this.channel = channel;
    this.threads = threads;
    post = new Post(sender);
    outbox = new Outbox(channel.type, tally, new Random());
  }

  /** Takes an edited entry over if it leads to the same place, so that nothing is told twice. */
  boolean adopt(Channel edited) {
    boolean same = edited.type == channel.type && edited.url.equals(channel.url);
    if (same) {
      channel = edited;
    }
    return same;
  }

  /** An event with a subject is silenced while that subject repeats. */
  synchronized void tell(Channel.Topic topic, Event event, @Nullable String subject) {
    if (channel.topics.contains(topic)
        && (subject == null || sieve.admits(subject, event.severity, now()))) {
      outbox.add(event, now());
    }
  }

  synchronized void observe(List<Finding> findings, long wallMillis) {
    sieve.findings(channel, findings, now(), wallMillis).forEach(each -> outbox.add(each, now()));
  }

  /** Lets go what has been told since the last call, so that one tick makes one message. */
  synchronized void dispatch() {
    if (closed || outbox.isEmpty()) {
      return;
    }
    if (thread == null || !thread.isAlive()) {
      thread = threads.newThread(this::deliverAll);
      thread.start();
    }
    notifyAll();
  }

  private void deliverAll() {
    for (List<Event> events = next(); !events.isEmpty(); events = next()) {
      Channel to = channel;
      Outcome outcome;
      try {
        outcome = post.send(to, events);
      } catch (RuntimeException | LinkageError | OutOfMemoryError trouble) {
        outcome = new Outcome(events.size(), trouble.getClass().getName(), false, 0);
      }
      if (!isClosed()) {
        report(to, outcome.failure);
        settle(outcome);
      }
    }
  }

  /** Waits for events that are due, and returns none once closed. */
  private synchronized List<Event> next() {
    while (!closed) {
      List<Event> due = outbox.due(now());
      if (!due.isEmpty()) {
        return due;
      }
      pause(outbox.isEmpty() ? 0 : Math.max(1, outbox.millisToWait(now())));
    }
    return Collections.emptyList();
  }

  private synchronized void settle(Outcome outcome) {
    if (!closed) {
      outbox.settle(outcome, now());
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
    outbox.skipPause();
    dispatch();
  }

  /** Does not wait for a service whose last delivery failed. */
  synchronized void awaitEmpty(long deadlineNanos) {
    long left;
    while (!outbox.isEmpty()
        && !outbox.isBackingOff()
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
    outbox.dropAll();
    post.close();
    notifyAll();
  }

  private long now() {
    return NANOSECONDS.toMillis(System.nanoTime() - startNanos);
  }
}
