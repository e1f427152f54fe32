package io.poolscope.output.alert;

import io.poolscope.config.Channel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * The events that wait for one channel, and when they may go. Whatever piles up during a pause goes
 * as one message. Times are milliseconds on a clock that never steps.
 */
final class ChannelQueue {
  static final int MAX_WAITING = 1000;
  static final long MAX_AGE = 15 * 60_000;

  private static final long FIRST_BACKOFF = 2000;
  private static final long MAX_BACKOFF = 60_000;
  private static final long MAX_RETRY_AFTER = 10 * 60_000;

  private final long pause;
  private final DeliveryCounters counters;
  private final Random jitter;
  private final List<AlertEvent> waiting = new ArrayList<>();
  private final List<Long> added = new ArrayList<>();
  private long notBefore;
  private long backoff;

  ChannelQueue(Channel.Type type, DeliveryCounters counters, Random jitter) {
    // DingTalk and WeCom allow 20 messages a minute, Slack 60 and Feishu 100.
    this.pause = type == Channel.Type.DINGTALK || type == Channel.Type.WECOM ? 4000 : 1100;
    this.counters = counters;
    this.jitter = jitter;
  }

  void add(AlertEvent event, long now) {
    if (waiting.size() < MAX_WAITING) {
      waiting.add(event);
      added.add(now);
    } else {
      counters.dropped.incrementAndGet();
    }
  }

  boolean isEmpty() {
    return waiting.isEmpty();
  }

  /** Whether the last attempt failed. */
  boolean isBackingOff() {
    return backoff > 0;
  }

  long millisToWait(long now) {
    return Math.max(0, notBefore - now);
  }

  /** What to send now, if anything. It stays here until {@link #settle}. */
  List<AlertEvent> due(long now) {
    while (!added.isEmpty() && now - added.get(0) > MAX_AGE) {
      drop(1);
    }
    return now < notBefore ? Collections.emptyList() : new ArrayList<>(waiting);
  }

  void settle(DeliveryOutcome outcome, long now) {
    if (outcome.failure == null) {
      counters.delivered.incrementAndGet();
      remove(outcome.events);
      backoff = 0;
      notBefore = now + pause;
      return;
    }
    counters.failed.incrementAndGet();
    if (outcome.hopeless) {
      drop(outcome.events);
    }
    backoff = Math.min(MAX_BACKOFF, Math.max(FIRST_BACKOFF, 2 * backoff));
    long wait =
        Math.max(Math.max(pause, backoff), Math.min(MAX_RETRY_AFTER, outcome.retryAfterMillis));
    // A fleet that failed together must not come back together.
    notBefore = now + wait + jitter.nextInt((int) wait / 4);
  }

  /** For the last message before an exit, unless the service has just failed. */
  void skipPause() {
    notBefore = isBackingOff() ? notBefore : 0;
  }

  void dropAll() {
    drop(waiting.size());
  }

  private void drop(int events) {
    counters.dropped.addAndGet(events);
    remove(events);
  }

  private void remove(int events) {
    waiting.subList(0, events).clear();
    added.subList(0, events).clear();
  }
}
