package io.poolscope.stacks;

import static java.util.Objects.requireNonNull;

import io.poolscope.jvm.Threads;
import io.poolscope.jvm.VirtualThreadWakes;
import io.poolscope.jvm.VirtualThreads;
import io.poolscope.model.Activity;
import io.poolscope.model.Occupation;
import io.poolscope.model.ThreadGroupSnapshot;
import io.poolscope.pool.ThreadGroupNames;
import io.poolscope.stacks.VirtualThreadList.Sort;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;

/**
 * Counts the virtual threads of each group, and follows a sample of them through time. That stops
 * nothing.
 */
final class VirtualThreadCensus {
  /** Shared among the groups, and among the states within each. */
  private static final int MAX_FOLLOWED = 2048;

  int threads;

  private final ThreadProbe probe;
  private final ThreadGroups groups;
  private final LongPredicate isWorker;
  private final Map<Long, TrackedThread> followed = new HashMap<>();

  /** By the hash of their sort. */
  private final Map<Integer, String> patterns = new HashMap<>();

  private long newestId = -1;

  VirtualThreadCensus(ThreadProbe probe, ThreadGroups groups, LongPredicate isWorker) {
    this.probe = probe;
    this.groups = groups;
    this.isWorker = isWorker;
  }

  Collection<TrackedThread> followed() {
    return followed.values();
  }

  /** The executors come with the names of their rows. */
  void look(List<Thread> platformThreads, Map<Object, String> executors, long now) {
    VirtualThreadList list = new VirtualThreadList(executors, isWorker, newestId);
    VirtualThreads.forEach(platformThreads, list::add);
    Map<Sort, GroupHistory> sorts = new LinkedHashMap<>();
    list.byPool.forEach((pool, sort) -> sorts.put(sort, groups.ofExecutor(pool, now)));
    patterns.keySet().retainAll(list.byHash.keySet());
    list.byHash.forEach(
        (hash, sort) ->
            sorts.put(
                sort,
                groups.of(
                    patterns.computeIfAbsent(
                        hash, unused -> ThreadGroupNames.of(requireNonNull(sort.example))),
                    true,
                    now)));
    if (!list.rest.samples.isEmpty()) {
      sorts.put(list.rest, groups.of(ThreadGroupSnapshot.OTHER, true, now));
    }
    int samples = sorts.keySet().stream().mapToInt(sort -> sort.samples.size()).sum();
    sorts.forEach(
        (sort, group) -> {
          group.addNewThreads(newestId < 0 ? 0 : sort.newThreads);
          sort.samples
              .values()
              .forEach(
                  sample ->
                      sample.forEach(
                          Math.max(2, MAX_FOLLOWED / samples),
                          (thread, weight) -> lookAt(thread, weight, group, now)));
        });
    for (Iterator<TrackedThread> each = followed.values().iterator(); each.hasNext(); ) {
      TrackedThread thread = each.next();
      if (thread.live == null) {
        each.remove();
        requireNonNull(thread.group).noteEnd(thread, now);
      }
    }
    // Only now, so that no thread takes another's slot before that has been asked.
    followed.keySet().forEach(VirtualThreadWakes::watch);
    threads = list.threads;
    newestId = Math.max(0, list.newestId);
  }

  private void lookAt(Thread live, double weight, GroupHistory group, long now) {
    TrackedThread thread = followed.computeIfAbsent(Threads.idOf(live), TrackedThread::new);
    thread.live = live;
    thread.weight = weight;
    thread.join(group);
    Thread carrier = VirtualThreads.carrierOf(live);
    Thread.State state = live.getState();
    thread.lookAtVirtual(
        state,
        VirtualThreadWakes.mayHaveRun(thread.id),
        carrier == null ? 0 : probe.cpuNanos(Threads.idOf(carrier)),
        now);
    group.add(thread, 0, now);
    // To read its stack, the JDK would queue it once more.
    if (VirtualThreadList.waitsForCarrier(live, state)) {
      thread.read(group.places.of(Activity.WAITS_FOR_CARRIER, Occupation.WORKING, null), now);
    }
  }
}
