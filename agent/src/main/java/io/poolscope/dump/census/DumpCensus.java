package io.poolscope.dump.census;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.poolscope.dump.Dump;
import io.poolscope.model.ApplicationPackages;
import io.poolscope.model.Census;
import io.poolscope.model.Deadlock;
import io.poolscope.model.DumpSeries;
import io.poolscope.model.DumpedRow;
import io.poolscope.model.Figures;
import io.poolscope.model.Framework;
import io.poolscope.model.JvmState;
import io.poolscope.model.Occupation;
import io.poolscope.model.PoolWork;
import io.poolscope.model.Profile;
import io.poolscope.model.Samples;
import io.poolscope.stacks.StackReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes of thread dumps what the agent's own looks at every thread make of a live JVM. */
public final class DumpCensus {
  /** Following a chain takes a pass over all places, for each of them. */
  private static final int MAX_PLACES = 2000;

  /**
   * Its own work is the collection only under the serial collector. With more threads, it is the
   * dumps.
   */
  private static final int FEW_THREADS = 1000;

  private final Timeline timeline;
  private final RowNames names = new RowNames();
  private final Map<String, RowTally> tallies = new TreeMap<>();
  private final Set<StackTraceElement[]> stacks =
      Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<String> blindSpots = new ArrayList<>();
  private List<Deadlock> deadlocks = Collections.emptyList();
  private Collection<Sighting> latest = Collections.emptyList();

  private DumpCensus(List<Dump> dumps) {
    timeline = new Timeline(dumps);
    timeline.dumps.forEach(
        dump -> dump.threads.values().forEach(thread -> stacks.add(thread.stack)));
  }

  /**
   * At least one dump. Without a share of time in collection, that is worked out from the dumps
   * where they tell.
   */
  public static DumpSeries of(
      List<Dump> dumps, @Nullable ApplicationPackages given, @Nullable Double gcShare) {
    DumpCensus census = new DumpCensus(dumps);
    ApplicationPackages packages = given != null ? given : census.guessPackages();
    census.read(new Sightings(new StackReader(() -> packages)));
    return census.describe(packages, gcShare != null ? gcShare : census.gcShare());
  }

  private ApplicationPackages guessPackages() {
    Set<String> guessed = PackageGuess.of(stacks);
    blindSpots.add(
        "The application's line is guessed from names"
            + (guessed.isEmpty()
                ? ""
                : ", with "
                    + guessed.stream()
                        .limit(5)
                        .map(name -> name.isEmpty() ? "the unnamed package" : name)
                        .collect(joining(", "))
                    + " taken as its own")
            + ". --app-packages corrects that.");
    return new ApplicationPackages(guessed, false);
  }

  private void read(Sightings sightings) {
    for (int index = 0; index < timeline.dumps.size(); index++) {
      Dump dump = timeline.dumps.get(index);
      Map<Long, Sighting> threads = sightings.in(dump, timeline.millisOf(dump));
      latest = threads.values();
      names.learn(latest);
      DumpedLocks locks =
          new DumpedLocks(threads, names::rowOf, dump.listsOwnedLocks && listsEveryThread(dump));
      latest.forEach(each -> each.holder = locks.holderOf(each));
      deadlocks = locks.deadlocks(deadlocks);
      Map<String, List<Sighting>> byRow =
          latest.stream().collect(Collectors.groupingBy(names::rowOf));
      for (String row : byRow.keySet()) {
        tallies.putIfAbsent(row, new RowTally(row, index));
      }
      tallies.forEach(
          (row, tally) -> tally.add(byRow.getOrDefault(row, new ArrayList<>()), names.sortOf(row)));
    }
  }

  private static boolean listsEveryThread(Dump dump) {
    return dump.isWhole && !DumpGaps.lacksVirtualThreads(dump);
  }

  /** By the CPU time of the collector's busiest thread, which from JDK 11 is in the dumps. */
  private @Nullable Double gcShare() {
    Long span = timeline.spanMillis();
    Map<String, Long> first = timeline.dumps.get(0).cpuNanosOfVm;
    Map<String, Long> last = timeline.last().cpuNanosOfVm;
    boolean isSerial =
        last.keySet().stream().allMatch(name -> name.startsWith("VM ") || name.startsWith("String"))
            && latest.size() < FEW_THREADS;
    Double most = null;
    for (Map.Entry<String, Long> thread : last.entrySet()) {
      long before = first.getOrDefault(thread.getKey(), -1L);
      if (span != null
          && span >= 2000
          && before >= 0
          && thread.getKey().startsWith(isSerial ? "VM Thread" : "GC Thread#")) {
        most =
            Math.max(
                most == null ? 0 : most, Math.min(1, (thread.getValue() - before) / 1e6 / span));
      }
    }
    return most;
  }

  private DumpSeries describe(ApplicationPackages packages, @Nullable Double gcShare) {
    List<DumpedRow> rows = new ArrayList<>();
    Map<String, Profile> profiles = new HashMap<>();
    long busyRows =
        latest.stream()
            .filter(each -> each.occupation != Occupation.IDLE)
            .map(names::rowOf)
            .distinct()
            .count();
    int leftOut = 0;
    for (Map.Entry<String, RowTally> tally : tallies.entrySet()) {
      DumpedRow row =
          tally
              .getValue()
              .describe(names.sortOf(tally.getKey()), (int) (MAX_PLACES / Math.max(1, busyRows)));
      rows.add(row);
      profiles.put(
          row.group.name,
          new Profile(
              0,
              row.group.time,
              row.group.stacks,
              Collections.emptyMap(),
              Collections.emptyMap(),
              null,
              null));
      leftOut +=
          Math.max(
              0,
              row.last().atWork - row.group.places.stream().mapToInt(place -> place.threads).sum());
    }
    List<String> gaps = DumpGaps.missingThreads(timeline);
    if (leftOut > 0) {
      gaps.add(
          "The threads are at so many different lines that "
              + Figures.number(leftOut)
              + " of them are not judged one by one.");
    }
    blindSpots.addAll(0, DumpGaps.blindSpots(timeline, rows));
    if (gcShare == null) {
      blindSpots.add("The time that goes into garbage collection is unknown.");
    }
    int virtual = (int) latest.stream().filter(each -> each.thread.virtual).count();
    boolean isComplete = listsEveryThread(timeline.last()) && leftOut == 0;
    Census census =
        new Census(
            rows.stream().map(row -> row.group).collect(toList()),
            Collections.emptyMap(),
            deadlocks,
            latest.size() - virtual,
            virtual,
            (int) latest.stream().filter(each -> each.thread.stack.length > 0).count(),
            0,
            isComplete,
            false);
    long gcMillis =
        gcShare == null ? 0 : Math.round(gcShare * Figures.orZero(timeline.spanMillis()));
    Samples samples =
        new Samples(
            profiles,
            new PoolWork(Collections.emptyMap(), Collections.emptySet(), isComplete),
            Collections.emptyMap(),
            false,
            blindSpots,
            census,
            new JvmState(
                gcShare,
                null,
                null,
                null,
                null,
                Collections.singletonList(new JvmState.Pause(0, gcMillis, 0))),
            framework(),
            packages);
    return new DumpSeries(
        timeline.dumps.size(),
        timeline.spanMillis(),
        timeline.dumps.stream().anyMatch(dump -> !dump.isWhole),
        rows,
        samples,
        gaps);
  }

  private Framework framework() {
    for (Framework framework : EnumSet.complementOf(EnumSet.of(Framework.NONE))) {
      String home = ApplicationPackages.projectOf(framework.mainClass) + ".";
      if (stacks.stream()
          .flatMap(Arrays::stream)
          .anyMatch(frame -> frame.getClassName().startsWith(home))) {
        return framework;
      }
    }
    return Framework.NONE;
  }
}
