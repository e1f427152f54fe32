package io.poolscope.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** What was learned from live threads, beside a {@link Snapshot}. */
public final class Samples {
  public static final Samples NONE =
      new Samples(
          Collections.emptyMap(),
          Collections.emptyMap(),
          false,
          Collections.emptyList(),
          Census.NONE,
          JvmState.UNKNOWN,
          Framework.NONE);

  /** By pool. */
  private final Map<String, Profile> profiles;

  /** By the waiting worker's thread id. */
  public final Map<Long, AwaitedTask> awaited;

  public final Census census;
  public final JvmState jvm;
  public final Framework framework;

  /** Main has ended, and every other thread that is no daemon is a worker. */
  public final boolean onlyPoolsKeepJvmAlive;

  /** Sentences on what could not be seen. */
  public final List<String> blindSpots;

  public Samples(
      Map<String, Profile> profiles,
      Map<Long, AwaitedTask> awaited,
      boolean onlyPoolsKeepJvmAlive,
      List<String> blindSpots,
      Census census,
      JvmState jvm,
      Framework framework) {
    this.profiles = Collections.unmodifiableMap(profiles);
    this.awaited = Collections.unmodifiableMap(awaited);
    this.census = census;
    this.jvm = jvm;
    this.framework = framework;
    this.onlyPoolsKeepJvmAlive = onlyPoolsKeepJvmAlive;
    this.blindSpots = Collections.unmodifiableList(blindSpots);
  }

  public Profile profile(String pool) {
    SampledPool sampled = census.pools.get(pool);
    return sampled != null ? sampled.profile : profiles.getOrDefault(pool, Profile.EMPTY);
  }

  /** The same of the pools, with the rest of the JVM. */
  public Samples with(
      Census everyThread, JvmState state, Framework builtOn, List<String> moreBlindSpots) {
    List<String> unseen = new ArrayList<>(blindSpots);
    unseen.addAll(moreBlindSpots);
    return new Samples(
        profiles, awaited, onlyPoolsKeepJvmAlive, unseen, everyThread, state, builtOn);
  }

  /** The threads of which a stack has been read, in groups and lately in pools. */
  public int stacks() {
    return census.stacks
        + profiles.values().stream().mapToInt(profile -> profile.workers.size()).sum();
  }
}
