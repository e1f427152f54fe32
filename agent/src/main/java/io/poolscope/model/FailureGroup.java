package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The failures of one task type in one pool or thread group with one exception class and throwing
 * frame.
 */
public final class FailureGroup {
  public final String pool;
  public final boolean inPool;
  public final @Nullable String task;
  public final String exception;
  public final @Nullable String thrownAt;
  public final @Nullable String submittedAt;

  /**
   * Of the first failure, or of one that nobody read if others were. It can hold the application's
   * data.
   */
  public final @Nullable String message;

  /** Of the same failure, with causes and their messages. */
  public final String stack;

  public final String stackWithoutMessages;
  public final long count;

  /** Collected unread, unread at exit, or unread for a minute. */
  public final long swallowed;

  /** Not read so far, and too young to be called swallowed. */
  public final long unread;

  /** Periodic tasks that it ended. */
  public final long endedSchedules;

  /** Threads outside the pools that it ended. */
  public final long endedThreads;

  public final long firstMillis;
  public final long lastMillis;

  /** Those of the swallowed ones that are assertions which failed where no test could see it. */
  public final long lostAssertions;

  /** The tests behind the failures that nobody read, or behind all if there are none. */
  public final List<String> tests;

  public FailureGroup(
      String pool,
      boolean inPool,
      @Nullable String task,
      String exception,
      @Nullable String thrownAt,
      @Nullable String submittedAt,
      @Nullable String message,
      String stack,
      String stackWithoutMessages,
      long count,
      long swallowed,
      long unread,
      long endedSchedules,
      long endedThreads,
      long firstMillis,
      long lastMillis,
      long lostAssertions,
      List<String> tests) {
    this.pool = pool;
    this.inPool = inPool;
    this.task = task;
    this.exception = exception;
    this.thrownAt = thrownAt;
    this.submittedAt = submittedAt;
    this.message = message;
    this.stack = stack;
    this.stackWithoutMessages = stackWithoutMessages;
    this.count = count;
    this.swallowed = swallowed;
    this.unread = unread;
    this.endedSchedules = endedSchedules;
    this.endedThreads = endedThreads;
    this.firstMillis = firstMillis;
    this.lastMillis = lastMillis;
    this.lostAssertions = lostAssertions;
    this.tests = Collections.unmodifiableList(tests);
  }
}
