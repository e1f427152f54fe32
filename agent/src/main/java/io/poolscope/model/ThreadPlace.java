package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The threads of one group that were last seen at one place. */
public final class ThreadPlace {
  /** A wait of this length is no ordinary call. */
  public static final long SLOW_MILLIS = 5000;

  /** With the stack of one of them. */
  public final Activity activity;

  public final Occupation occupation;
  public final @Nullable AwaitedThread holder;

  /** Only at a place of carriers. */
  public final @Nullable Pin pin;

  /** Scaled up where some of the group's stacks are unread. */
  public final int threads;

  /** Those whose present or last wait here has been slow. */
  public final int slowThreads;

  /** The one that has stood here longest, and at least how long. */
  public final String thread;

  public final long stillMillis;

  /** By entry and peer, most threads first. */
  public final List<BusyThreads> parts;

  public ThreadPlace(
      Activity activity,
      Occupation occupation,
      @Nullable AwaitedThread holder,
      @Nullable Pin pin,
      int threads,
      int slowThreads,
      String thread,
      long stillMillis,
      List<BusyThreads> parts) {
    this.parts = Collections.unmodifiableList(parts);
    this.activity = activity;
    this.occupation = occupation;
    this.holder = holder;
    this.pin = pin;
    this.threads = threads;
    this.slowThreads = slowThreads;
    this.thread = thread;
    this.stillMillis = stillMillis;
  }
}
