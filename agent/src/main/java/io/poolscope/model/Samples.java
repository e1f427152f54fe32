package io.poolscope.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What was learned from live threads, beside a {@link Snapshot}. */
public final class Samples {
  public static final Samples NONE =
      new Samples(
          Collections.emptyMap(),
          PoolWork.NONE,
          Collections.emptyMap(),
          false,
          Collections.emptyList(),
          Census.NONE,
          JvmState.UNKNOWN,
          Framework.NONE,
          ApplicationPackages.UNKNOWN);

  /** Among more that are at work, a sample can miss a few for good. */
  private static final int MAX_VIRTUAL_THREADS_SEEN = 128;

  /** By pool. */
  private final Map<String, Profile> profiles;

  /** By the waiting worker's thread id. */
  public final Map<Long, AwaitedTask> awaited;

  public final Census census;
  public final JvmState jvm;
  public final Framework framework;
  public final ApplicationPackages application;

  /** By pool: what tuning has found. */
  public final Map<String, TriedLimit> tried;

  private final PoolWork work;

  /** Main has ended, and every other thread that is no daemon is a worker. */
  public final boolean onlyPoolsKeepJvmAlive;

  /** Sentences on what could not be seen. */
  public final List<String> blindSpots;

  public Samples(
      Map<String, Profile> profiles,
      PoolWork work,
      Map<Long, AwaitedTask> awaited,
      boolean onlyPoolsKeepJvmAlive,
      List<String> blindSpots,
      Census census,
      JvmState jvm,
      Framework framework,
      ApplicationPackages application) {
    this(
        profiles,
        work,
        awaited,
        onlyPoolsKeepJvmAlive,
        blindSpots,
        census,
        jvm,
        framework,
        application,
        Collections.emptyMap());
  }

  private Samples(
      Map<String, Profile> profiles,
      PoolWork work,
      Map<Long, AwaitedTask> awaited,
      boolean onlyPoolsKeepJvmAlive,
      List<String> blindSpots,
      Census census,
      JvmState jvm,
      Framework framework,
      ApplicationPackages application,
      Map<String, TriedLimit> tried) {
    this.tried = tried;
    this.work = work;
    this.application = application;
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
      Census everyThread,
      JvmState state,
      Framework builtOn,
      ApplicationPackages packages,
      List<String> moreBlindSpots) {
    List<String> unseen = new ArrayList<>(blindSpots);
    unseen.addAll(moreBlindSpots);
    return new Samples(
        profiles,
        work,
        awaited,
        onlyPoolsKeepJvmAlive,
        unseen,
        everyThread,
        state,
        builtOn,
        packages);
  }

  public Samples with(Map<String, TriedLimit> limits) {
    return new Samples(
        profiles,
        work,
        awaited,
        onlyPoolsKeepJvmAlive,
        blindSpots,
        census,
        jvm,
        framework,
        application,
        limits);
  }

  /** The threads of which a stack has been read, in groups and lately in pools. */
  public int stacks() {
    return census.stacks
        + profiles.values().stream().mapToInt(profile -> profile.workers.size()).sum();
  }

  /** By pool or group: all threads that do not wait for work. */
  public Map<String, List<BusyThreads>> busyThreads() {
    Map<String, List<BusyThreads>> byRow = new TreeMap<>();
    work.byPool.forEach((pool, busy) -> byRow.put(pool, new ArrayList<>(busy)));
    for (ThreadGroupSnapshot group : census.groups) {
      List<BusyThreads> busy = byRow.computeIfAbsent(group.name, name -> new ArrayList<>());
      // One round reads too few virtual threads to meet the handful that the rest wait for.
      if (group.virtual) {
        busy.addAll(TimeShare.partsOf(group.time));
      }
      for (ThreadPlace place : group.places) {
        if (place.occupation == Occupation.IDLE
            ? place.activity.has(Activity.Mark.IN_TRANSACTION)
            : !group.virtual) {
          busy.addAll(place.parts);
        }
      }
      busy.removeIf(threads -> threads.activity.awaitsWork);
    }
    return byRow;
  }

  /** The stack of some thread that was last seen at this place, or none. */
  public List<String> stackAt(Activity place) {
    return Stream.concat(
            profiles.values().stream()
                .flatMap(profile -> profile.workers.values().stream())
                .map(sample -> sample.activity),
            census.groups.stream()
                .flatMap(group -> group.places.stream())
                .map(each -> each.activity))
        .filter(other -> !other.stack.isEmpty() && other.place().equals(place.place()))
        .max(Comparator.comparing(other -> Objects.equals(other.path.entry, place.path.entry)))
        .map(other -> other.stack)
        .orElse(Collections.emptyList());
  }

  /** Whether one more task would have to wait in this pool. */
  public boolean isFull(String pool) {
    return work.full.contains(pool);
  }

  /** Whether what is missing from {@link #busyThreads} is done by no thread. */
  public boolean hasAllBusyThreads() {
    return work.complete
        && census.complete
        && census.groups.stream()
            .noneMatch(
                group ->
                    group.virtual
                        && group.working != null
                        && group.working > MAX_VIRTUAL_THREADS_SEEN);
  }
}
