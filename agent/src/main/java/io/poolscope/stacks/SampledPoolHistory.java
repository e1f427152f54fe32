package io.poolscope.stacks;

import io.poolscope.model.AwaitedThread;
import io.poolscope.model.Cause;
import io.poolscope.model.Occupation;
import io.poolscope.model.Profile;
import io.poolscope.model.SampledPool;
import io.poolscope.model.ThreadGroupSnapshot;
import io.poolscope.model.ThreadPlace;
import io.poolscope.model.WorkerSample;
import io.poolscope.model.WorkerSnapshot;
import io.poolscope.pool.PoolAdapter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The threads of a pool of event loops or carriers through time, beyond what any group keeps. */
final class SampledPoolHistory {
  /** A call that may be quick has turned out not to be. */
  private static final long NOT_QUICK_MILLIS = 500;

  final PoolAdapter adapter;

  /** As of the last tick, or negative. */
  int queued = -1;

  int held;

  private final List<WorkerSnapshot> workers = new ArrayList<>();
  private final Map<Long, WorkerSample> samples = new HashMap<>();

  /** A bit for each of the last looks that found a thread held, the newest lowest. */
  private int heldLooks;

  private List<ThreadPlace> heldAt = Collections.emptyList();

  /** The ids of the threads that were at work in those looks. */
  private final Set<Long> latelyAtWork = new HashSet<>();

  private long countedAt;

  SampledPoolHistory(PoolAdapter adapter) {
    this.adapter = adapter;
  }

  boolean isUnderPressure() {
    return heldLooks != 0 || queued > 0;
  }

  /** Once this round's stacks are read. */
  void conclude(List<TrackedThread> members, List<ThreadPlace> places, long now) {
    workers.clear();
    samples.clear();
    boolean isFresh = true;
    for (TrackedThread thread : members) {
      isFresh &= isKnown(thread);
      list(thread, now);
    }
    // A look that had no time for stacks only repeats the one before.
    if (isFresh) {
      List<ThreadPlace> found =
          places.stream()
              .filter(SampledPoolHistory::holds)
              .sorted(Comparator.comparingLong(place -> -place.stillMillis))
              .collect(Collectors.toList());
      held = Math.min(members.size(), found.stream().mapToInt(place -> place.threads).sum());
      heldLooks = (heldLooks << 1 | (found.isEmpty() ? 0 : 1)) & ((1 << SampledPool.LOOKS) - 1);
      heldAt = found.isEmpty() && heldLooks != 0 ? heldAt : found;
      countedAt = now;
      members.stream()
          .filter(TrackedThread::isAtWork)
          .forEach(thread -> latelyAtWork.add(thread.id));
      if (heldLooks == 0) {
        latelyAtWork.clear();
      }
    }
  }

  /** One stack between two blocking calls must not clear a thread at look after look. */
  private boolean isKnown(TrackedThread thread) {
    return thread.current
        || (!thread.isAtWork() && (thread.readAt > countedAt || !latelyAtWork.contains(thread.id)));
  }

  private static boolean holds(ThreadPlace place) {
    return place.activity.cause != Cause.CPU
        && (place.occupation == Occupation.WORKING
            || (place.occupation == Occupation.DOUBTFUL && place.stillMillis >= NOT_QUICK_MILLIS));
  }

  private void list(TrackedThread thread, long now) {
    boolean busy = thread.isAtWork();
    workers.add(
        new WorkerSnapshot(
            thread.id,
            thread.live == null ? "" : thread.live.getName(),
            thread.state,
            busy,
            null,
            0,
            busy ? Long.valueOf(thread.stillMillis()) : null,
            busy));
    if (busy && thread.place != null) {
      samples.put(
          thread.id,
          new WorkerSample(
              0,
              System.currentTimeMillis() - (now - thread.readAt),
              thread.place.activity,
              thread.place.holder,
              thread.stillMillis(),
              false,
              false,
              false));
    }
  }

  SampledPool describe(ThreadGroupSnapshot threads, long stacks) {
    return new SampledPool(
        threads,
        profileOf(threads, stacks, new HashMap<>(samples)),
        new ArrayList<>(workers),
        held,
        Integer.bitCount(heldLooks),
        heldAt);
  }

  /** For the virtual threads of an executor, which are not listed one by one. */
  static SampledPool ofExecutor(ThreadGroupSnapshot threads, long stacks) {
    return new SampledPool(
        threads,
        profileOf(threads, stacks, Collections.emptyMap()),
        Collections.emptyList(),
        0,
        0,
        Collections.emptyList());
  }

  private static Profile profileOf(
      ThreadGroupSnapshot threads, long stacks, Map<Long, WorkerSample> samples) {
    AwaitedThread holder =
        threads.places.stream()
            .map(place -> AwaitedThread.ifHolder(place.holder))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    return new Profile(
        stacks, threads.time, threads.stacks, Collections.emptyMap(), samples, holder, null);
  }
}
