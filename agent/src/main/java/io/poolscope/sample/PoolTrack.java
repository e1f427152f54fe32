package io.poolscope.sample;

import io.poolscope.model.Activity;
import io.poolscope.model.AwaitedTask;
import io.poolscope.model.Cause;
import io.poolscope.model.LockHolder;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Profile;
import io.poolscope.model.TimeShare;
import io.poolscope.model.WorkerSample;
import io.poolscope.model.WorkerSnapshot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One pool's workers through time, and where their time has gone. */
final class PoolTrack {
  static final long LONG_TASK_MILLIS = 2000;
  static final long FORGOTTEN_MILLIS = 60_000;

  /** A place where time goes. */
  private static final class Place {
    final Cause cause;
    final @Nullable String library;
    final @Nullable String frame;

    Place(Activity activity) {
      cause = activity.cause;
      library = activity.library;
      frame = activity.frame;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Place
          && cause == ((Place) other).cause
          && Objects.equals(library, ((Place) other).library)
          && Objects.equals(frame, ((Place) other).frame);
    }

    @Override
    public int hashCode() {
      return Objects.hash(cause, library, frame);
    }
  }

  /** The workers looked at in this tick, and those of them that are waiting for a stack. */
  final List<WorkerTrack> looked = new ArrayList<>();

  final Deque<WorkerTrack> unread = new ArrayDeque<>();
  final String name;
  Profile profile = Profile.EMPTY;
  long lookedAt;

  private final Map<Long, WorkerTrack> workers = new HashMap<>();
  private final Tally<Place> time = new Tally<>();
  private final Map<String, Tally<Place>> timeByTask = new HashMap<>();
  private final Tally<String> locks = new Tally<>();
  private final Tally<String> awaitedPools = new Tally<>();
  private @Nullable LockHolder holder;
  private boolean wholePool;
  private int toRead;
  private long stacks;
  private long talliedAt;

  PoolTrack(String name) {
    this.name = name;
  }

  static boolean runsLong(WorkerSnapshot worker) {
    return worker.runningMillis != null && worker.runningMillis >= LONG_TASK_MILLIS;
  }

  /** Looks at every busy worker, or only at those on long tasks. */
  void look(PoolSnapshot pool, boolean wholePool, Probe probe, long now) {
    this.wholePool = wholePool;
    lookedAt = now;
    looked.clear();
    for (WorkerSnapshot worker : pool.workers) {
      if (worker.busy && (wholePool || runsLong(worker))) {
        WorkerTrack track =
            workers.computeIfAbsent(worker.threadId, id -> new WorkerTrack(worker, now));
        track.look(worker, probe.cpuNanos(worker.threadId), now);
        looked.add(track);
      }
    }
    unread.clear();
    looked.stream()
        .filter(track -> !track.current && (wholePool || track.isWorthAStack(now)))
        .sorted(Comparator.comparingLong(track -> track.readAt))
        .forEachOrdered(unread::add);
    toRead = unread.size();
  }

  /** Adds this tick's stacks to the profile. */
  void conclude(Map<Long, AwaitedTask> awaited, long now) {
    int taken = toRead - unread.size();
    // Workers that stand still are always known, so alone they would be a biased sample.
    if (wholePool && (taken > 0 || toRead == 0)) {
      tally(awaited, taken == 0 ? 1 : (double) toRead / taken, now);
    }
    workers.values().removeIf(track -> now - track.lookedAt > FORGOTTEN_MILLIS);
    Map<Long, WorkerSample> samples = new HashMap<>();
    workers.forEach(
        (id, track) -> {
          WorkerSample sample = track.sample();
          if (sample != null) {
            samples.put(id, sample);
          }
        });
    Map<String, List<TimeShare>> byTask = new HashMap<>();
    timeByTask.forEach((task, tally) -> byTask.put(task, shares(tally)));
    LockHolder held = holder != null && holder.lock.equals(locks.heaviest()) ? holder : null;
    profile = new Profile(stacks, shares(time), byTask, samples, held, awaitedPools.heaviest());
  }

  private void tally(Map<Long, AwaitedTask> awaited, double weightOfANewStack, long now) {
    long passed = now - talliedAt;
    talliedAt = now;
    time.age(passed);
    locks.age(passed);
    awaitedPools.age(passed);
    timeByTask.values().forEach(tally -> tally.age(passed));
    timeByTask.values().removeIf(tally -> tally.total() == 0);
    for (WorkerTrack track : looked) {
      Activity activity = track.activity;
      if (activity == null || !track.current || (activity.awaitsWork && runsLong(track.worker))) {
        continue;
      }
      double weight = track.readAt == now ? weightOfANewStack : 1;
      stacks++;
      Place place = new Place(activity);
      time.add(place, weight);
      if (track.worker.task != null) {
        timeByTask.computeIfAbsent(track.worker.task, task -> new Tally<>()).add(place, weight);
      }
      if (track.holder != null) {
        locks.add(track.holder.lock, weight);
      }
      AwaitedTask task = awaited.get(track.worker.threadId);
      if (task != null) {
        awaitedPools.add(task.pool, weight);
      }
    }
    rememberHolder();
  }

  /** Keeps the last holder that was caught at work, since a short hold is often missed. */
  private void rememberHolder() {
    String lock = locks.heaviest();
    long newest = Long.MIN_VALUE;
    for (WorkerTrack track : looked) {
      LockHolder seen = track.current ? track.holder : null;
      if (seen == null || !seen.lock.equals(lock)) {
        continue;
      }
      if (seen.activity != null && track.readAt > newest) {
        newest = track.readAt;
        holder = seen;
      } else if (holder == null || !holder.lock.equals(lock)) {
        holder = seen;
      }
    }
  }

  private static List<TimeShare> shares(Tally<Place> tally) {
    double total = tally.total();
    List<TimeShare> shares = new ArrayList<>();
    for (Map.Entry<Place, Double> entry : tally.heaviestFirst()) {
      Place place = entry.getKey();
      shares.add(new TimeShare(place.cause, place.library, place.frame, entry.getValue() / total));
    }
    return shares;
  }
}
