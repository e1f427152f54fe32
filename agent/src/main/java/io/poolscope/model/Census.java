package io.poolscope.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the last look at every thread has found. */
public final class Census {
  public static final Census NONE =
      new Census(Collections.emptyList(), Collections.emptyList(), null, 0, false, false);

  public final List<ThreadGroupSnapshot> groups;
  public final List<Deadlock> deadlocks;

  /** The live platform threads, workers too. Null before the first look. */
  public final @Nullable Integer threads;

  /** The threads in groups whose stack has been read. */
  public final int stacks;

  /** The look is recent, and has a stack for each state in which threads of a group stand still. */
  public final boolean complete;

  /** Virtual threads have run lately. They are in no group. */
  public final boolean hasVirtualThreads;

  public Census(
      List<ThreadGroupSnapshot> groups,
      List<Deadlock> deadlocks,
      @Nullable Integer threads,
      int stacks,
      boolean complete,
      boolean hasVirtualThreads) {
    this.groups = Collections.unmodifiableList(groups);
    this.deadlocks = Collections.unmodifiableList(deadlocks);
    this.threads = threads;
    this.stacks = stacks;
    this.complete = complete;
    this.hasVirtualThreads = hasVirtualThreads;
  }

  /** The groups that views show. */
  public List<ThreadGroupSnapshot> listed() {
    List<ThreadGroupSnapshot> listed = new ArrayList<>(groups);
    listed.removeIf(group -> group.standing != ThreadGroupSnapshot.Standing.LIVE);
    return listed;
  }
}
