package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Threads that wait for each other. */
public final class Deadlock {
  /** One of them, and what it waits for. */
  public static final class Member {
    public final long threadId;
    public final String thread;

    /** Its pool or group. */
    public final String row;

    public final Activity activity;

    /** Null unless it waits for a monitor or lock. */
    public final @Nullable AwaitedThread holder;

    /** The frame of the static initializer that it is in. */
    public final @Nullable String initializer;

    /** It needs a class that another thread is initializing. */
    public final boolean awaitsClass;

    public Member(
        long threadId,
        String thread,
        String row,
        Activity activity,
        @Nullable AwaitedThread holder,
        @Nullable String initializer,
        boolean awaitsClass) {
      this.threadId = threadId;
      this.thread = thread;
      this.row = row;
      this.activity = activity;
      this.holder = holder;
      this.initializer = initializer;
      this.awaitsClass = awaitsClass;
    }
  }

  public final List<Member> members;

  /** False if a wait has a timeout, or if something else might end it. */
  public final boolean proven;

  public Deadlock(List<Member> members, boolean proven) {
    this.members = Collections.unmodifiableList(members);
    this.proven = proven;
  }
}
