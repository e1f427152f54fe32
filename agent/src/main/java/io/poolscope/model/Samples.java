package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What was learned from live threads, beside a {@link Snapshot}. */
public final class Samples {
  public static final Samples NONE =
      new Samples(
          Collections.emptyMap(), Collections.emptyMap(), null, false, Collections.emptyList());

  /** By pool. */
  private final Map<String, Profile> profiles;

  /** By the waiting worker's thread id. */
  public final Map<Long, AwaitedTask> awaited;

  public final @Nullable CpuUse cpu;

  /** Main has ended, and every other thread that is no daemon is a worker. */
  public final boolean onlyPoolsKeepJvmAlive;

  /** Sentences on what could not be seen. */
  public final List<String> blindSpots;

  public Samples(
      Map<String, Profile> profiles,
      Map<Long, AwaitedTask> awaited,
      @Nullable CpuUse cpu,
      boolean onlyPoolsKeepJvmAlive,
      List<String> blindSpots) {
    this.profiles = Collections.unmodifiableMap(profiles);
    this.awaited = Collections.unmodifiableMap(awaited);
    this.cpu = cpu;
    this.onlyPoolsKeepJvmAlive = onlyPoolsKeepJvmAlive;
    this.blindSpots = Collections.unmodifiableList(blindSpots);
  }

  public Profile profile(String pool) {
    return profiles.getOrDefault(pool, Profile.EMPTY);
  }
}
