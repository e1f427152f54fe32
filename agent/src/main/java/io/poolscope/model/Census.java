package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the last look at every thread has found. */
public final class Census {
  public static final Census NONE =
      new Census(
          Collections.emptyList(),
          Collections.emptyMap(),
          Collections.emptyList(),
          null,
          0,
          0,
          0,
          false,
          false);

  public final List<ThreadGroupSnapshot> groups;

  /** By the pool's name. */
  public final Map<String, SampledPool> pools;

  public final List<Deadlock> deadlocks;

  /** The live platform threads, workers too. Null before the first look. */
  public final @Nullable Integer threads;

  public final int virtualThreads;

  /** The threads in groups whose stack has been read. */
  public final int stacks;

  /** Up to half a minute while nobody watches. */
  public final long ageMillis;

  /** The look is recent, and has a stack for each state in which threads of a group stand still. */
  public final boolean complete;

  /** Virtual threads run, and the JVM was told to keep no list of them. */
  public final boolean hasUnlistedThreads;

  public Census(
      List<ThreadGroupSnapshot> groups,
      Map<String, SampledPool> pools,
      List<Deadlock> deadlocks,
      @Nullable Integer threads,
      int virtualThreads,
      int stacks,
      long ageMillis,
      boolean complete,
      boolean hasUnlistedThreads) {
    this.groups = Collections.unmodifiableList(groups);
    this.pools = Collections.unmodifiableMap(pools);
    this.deadlocks = Collections.unmodifiableList(deadlocks);
    this.threads = threads;
    this.virtualThreads = virtualThreads;
    this.stacks = stacks;
    this.ageMillis = ageMillis;
    this.complete = complete;
    this.hasUnlistedThreads = hasUnlistedThreads;
  }

  /** Virtual ones too. */
  public @Nullable Integer threadsSeen() {
    return threads == null ? null : Integer.valueOf(threads + virtualThreads);
  }

  /** The groups that views show. */
  public List<ThreadGroupSnapshot> listed() {
    return groupsThat(group -> group.standing == ThreadGroupSnapshot.Standing.LIVE);
  }

  /** The groups that the rules on threads judge. */
  public List<ThreadGroupSnapshot> judged() {
    return groupsThat(group -> group.standing != ThreadGroupSnapshot.Standing.SAMPLED_POOL);
  }

  private List<ThreadGroupSnapshot> groupsThat(Predicate<ThreadGroupSnapshot> test) {
    return groups.stream().filter(test).collect(Collectors.toList());
  }
}
