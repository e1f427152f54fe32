package io.poolscope.dump.census;

import static java.util.stream.Collectors.toList;

import io.poolscope.model.Activity;
import io.poolscope.model.BusyThreads;
import io.poolscope.model.Cause;
import io.poolscope.model.DumpedRow;
import io.poolscope.model.FrameText;
import io.poolscope.model.History;
import io.poolscope.model.Occupation;
import io.poolscope.model.ThreadGroupSnapshot;
import io.poolscope.model.ThreadPlace;
import io.poolscope.pool.EventLoopStack;
import io.poolscope.stacks.Occupations;
import io.poolscope.stacks.StackTally;
import io.poolscope.stacks.TimeTally;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One row through the dumps. */
final class RowTally {
  private final String name;
  private final Occupations occupations = new Occupations();
  private final Map<List<Object>, Occupation> judged = new HashMap<>();
  private final TimeTally time = new TimeTally();
  private final StackTally stacks = new StackTally();
  private final List<DumpedRow.Count> counts = new ArrayList<>();
  private List<Sighting> members = Collections.emptyList();

  /** It had no threads in so many dumps before. */
  RowTally(String name, int dumpsBefore) {
    this.name = name;
    while (counts.size() < dumpsBefore) {
      counts.add(new DumpedRow.Count());
    }
  }

  /** Its threads in the next dump. */
  void add(List<Sighting> threads, DumpedRow.Sort sort) {
    members = threads;
    // Those that wait for work show where the others have left their loop. Holders precede their
    // waiters.
    members.sort(
        Comparator.comparingInt(
            each -> each.activity.awaitsWork ? 0 : each.holder == null ? 1 : 2));
    Map<Long, Sighting> idle = new HashMap<>();
    DumpedRow.Count count = new DumpedRow.Count();
    for (Sighting each : members) {
      each.occupation =
          isInLineForWork(each, idle)
              ? Occupation.IDLE
              : judged.computeIfAbsent(
                  Arrays.asList(
                      each.activity,
                      each.role,
                      each.thread.virtual,
                      each.thread.awaitsClass,
                      each.holder),
                  key -> occupationOf(each));
      if (each.occupation != Occupation.WORKING && !each.thread.held.isEmpty()) {
        idle.put(each.thread.id, each);
      }
      count.size += each.role == Role.PINNED ? 0 : 1;
      // A worker that is just fetching its next task is not spare.
      count.spare +=
          (each.role == Role.SPARE_WORKER && each.state != Thread.State.RUNNABLE)
                  || each.role == Role.OBSERVER
              ? 1
              : 0;
      count.added += each.isNew && !counts.isEmpty() ? 1 : 0;
      if (each.occupation != Occupation.IDLE
          && (sort != DumpedRow.Sort.CARRIERS || each.role == Role.PINNED)) {
        addAtWork(each, count);
      }
    }
    counts.add(count);
  }

  /**
   * One of a server's threads waits for work in native code under a monitor, and its siblings wait
   * for that monitor.
   */
  private static boolean isInLineForWork(Sighting each, Map<Long, Sighting> idleHolders) {
    Sighting holder =
        each.holder == null || each.state != Thread.State.BLOCKED
            ? null
            : idleHolders.get(each.holder.threadId);
    String method =
        each.activity.stack.isEmpty() ? "" : FrameText.method(each.activity.stack.get(0)) + "(";
    return holder != null
        && holder.activity.cause == Cause.UNKNOWN
        && holder.state == Thread.State.RUNNABLE
        && holder.activity.stack.stream().anyMatch(frame -> frame.startsWith(method));
  }

  private void addAtWork(Sighting each, DumpedRow.Count count) {
    time.add(each.activity, each.holder, 1);
    stacks.add(each.activity, 1);
    count.atWork++;
    count.waiting +=
        each.occupation == Occupation.WORKING && each.activity.cause != Cause.CPU ? 1 : 0;
    count.contending += each.activity.cause.isSharedResource() ? 1 : 0;
    count.unmoved += each.unmovedDumps > 0 ? 1 : 0;
    count.still += each.isStill ? 1 : 0;
  }

  private Occupation occupationOf(Sighting each) {
    if ((each.role == Role.OTHER || each.role == Role.WORKER)
        && (each.thread.awaitsClass || each.mayBeBlocked())) {
      return Occupation.WORKING;
    }
    switch (each.role) {
      case PINNED:
        return Occupation.WORKING;
      case EVENT_LOOP:
        return EventLoopStack.occupation(each.activity, each.state);
      case WORKER:
        return ofWorker(each);
      case OTHER:
        return each.activity.stack.isEmpty()
            ? Occupation.IDLE
            : occupations.of(each.activity, each.holder, each.thread.virtual);
      default:
        return Occupation.IDLE;
    }
  }

  /** It is in a task, but that can be a loop for life, or serve a connection that is quiet. */
  private Occupation ofWorker(Sighting each) {
    Activity activity = each.activity;
    if (activity.awaitsWork) {
      return Occupation.IDLE;
    }
    Occupation byShape = occupations.of(activity, each.holder, false);
    boolean mayRest =
        activity.looksLikeRest()
            ? !activity.awaitsEndOfChild()
            : byShape == Occupation.IDLE
                && activity.cause == Cause.REMOTE_CALL
                && activity.library == null
                && each.state == Thread.State.RUNNABLE;
    return mayRest ? Occupation.DOUBTFUL : Occupation.WORKING;
  }

  /** After the last dump. Past the limit, the places with the fewest threads are left out. */
  DumpedRow describe(DumpedRow.Sort sort, int mostPlaces) {
    DumpedRow.Count last = counts.get(counts.size() - 1);
    List<ThreadPlace> places = places(each -> each.occupation != Occupation.IDLE, mostPlaces);
    ThreadGroupSnapshot group =
        new ThreadGroupSnapshot(
            name,
            sort == DumpedRow.Sort.EVENT_LOOPS || sort == DumpedRow.Sort.CARRIERS
                ? ThreadGroupSnapshot.Standing.SAMPLED_POOL
                : ThreadGroupSnapshot.Standing.LIVE,
            sort == DumpedRow.Sort.GROUP && members.stream().anyMatch(each -> each.thread.virtual),
            last.size,
            last.atWork,
            null,
            time.shares(last.atWork),
            stacks.shares(),
            History.empty(),
            places,
            0,
            0,
            last.added > 0 ? 1 : 0,
            0);
    return new DumpedRow(
        sort,
        group,
        counts,
        places(
            each ->
                each.occupation == Occupation.WORKING
                    && (each.isStill || each.unmovedDumps >= Math.min(2, counts.size() - 1)),
            1));
  }

  private List<ThreadPlace> places(Predicate<Sighting> wanted, int most) {
    return grouped(
            members.stream().filter(wanted),
            each -> Arrays.asList(each.occupation, each.activity.place()))
        .limit(most)
        .map(RowTally::place)
        .collect(toList());
  }

  private static ThreadPlace place(List<Sighting> alike) {
    Sighting stillest =
        Collections.max(
            alike,
            Comparator.comparingLong((Sighting each) -> each.stillMillis)
                .thenComparing(each -> each.holder != null));
    return new ThreadPlace(
        stillest.activity,
        stillest.occupation,
        stillest.holder,
        null,
        alike.size(),
        (int) alike.stream().filter(each -> each.stillMillis >= ThreadPlace.SLOW_MILLIS).count(),
        stillest.name(),
        stillest.stillMillis,
        grouped(alike.stream(), each -> each.activity.exactPlace())
            .map(same -> new BusyThreads(same.get(0).activity, same.get(0).holder, same.size()))
            .collect(toList()));
  }

  /** Largest first. */
  private static Stream<List<Sighting>> grouped(
      Stream<Sighting> threads, Function<Sighting, List<Object>> key) {
    return threads
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, toList()))
        .values()
        .stream()
        .sorted(Comparator.comparingInt(alike -> -alike.size()));
  }
}
