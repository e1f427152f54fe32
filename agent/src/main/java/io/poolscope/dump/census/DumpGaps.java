package io.poolscope.dump.census;

import static java.util.stream.Collectors.joining;

import io.poolscope.dump.Dump;
import io.poolscope.model.Activity.Mark;
import io.poolscope.model.Cause;
import io.poolscope.model.DumpedRow;
import io.poolscope.model.Figures;
import io.poolscope.model.ThreadPlace;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What some dumps cannot show, as sentences. */
final class DumpGaps {
  /** Threads that the JDK starts for its first virtual thread. */
  private static final Pattern SERVES_VIRTUAL_THREADS =
      Pattern.compile("VirtualThread-un(park|block)er.*|(Read|Write)-Poller|MasterPoller");

  private DumpGaps() {}

  static boolean lacksVirtualThreads(Dump dump) {
    return !dump.listsVirtualThreads
        && dump.threads.values().stream()
            .anyMatch(
                thread ->
                    thread.virtual
                        || SERVES_VIRTUAL_THREADS.matcher(thread.name).matches()
                        || (thread.stack.length > 0
                            && thread
                                .stack[0]
                                .getClassName()
                                .equals("jdk.internal.vm.Continuation")));
  }

  /** Threads are missing, so there can be no all-clear. */
  static List<String> missingThreads(Timeline timeline) {
    List<String> gaps = new ArrayList<>();
    timeline.dumps.stream()
        .filter(dump -> !dump.isWhole)
        .forEach(
            dump ->
                gaps.add(
                    "A dump in "
                        + dump.source
                        + " is cut short, and only "
                        + Figures.counted(dump.threads.size(), "thread")
                        + " of it could be read."));
    if (lacksVirtualThreads(timeline.last())) {
      gaps.add(
          "The JVM runs virtual threads, which this kind of dump leaves out. Take it with: jcmd <pid> Thread.dump_to_file -format=json FILE");
    }
    if (!timeline.foreign.isEmpty()) {
      gaps.add(
          Figures.counted(timeline.foreign.size(), "dump")
              + " in "
              + timeline.foreign.stream()
                  .map(dump -> dump.source)
                  .distinct()
                  .limit(5)
                  .collect(joining(", "))
              + " left out, as from another JVM or from before a restart. Give each JVM's dumps by themselves.");
    }
    return gaps;
  }

  static List<String> blindSpots(Timeline timeline, List<DumpedRow> rows) {
    Dump last = timeline.last();
    List<String> spots = new ArrayList<>();
    spots.add("A dump shows no queues, rates, rejections, failures, ThreadLocals or peers.");
    if (timeline.dumps.size() == 1) {
      spots.add(
          "One dump does not tell what stands still from what moves. Take three, 10 s apart.");
    } else if (timeline.spanMillis() == null) {
      spots.add(
          "The dumps do not all tell their time, so they are taken in the order given, and how long a thread has stood still is unknown.");
    } else if (!Sightings.hasExactCpuTimes(last)) {
      spots.add(
          "These dumps have no exact CPU times, so a thread that is at one line in each may have moved in between.");
    }
    if (last.threads.values().stream().allMatch(thread -> thread.state == null)) {
      spots.add(
          "This format gives no states and no locks before JDK 25. Threads at one line of Java code are taken to be blocked there; jstack -l tells for sure.");
    } else if (!last.listsOwnedLocks
        && rows.stream()
            .flatMap(row -> row.group.places.stream())
            .anyMatch(DumpGaps::lacksHolder)) {
      spots.add("Who holds a ReentrantLock is only in a dump by jstack -l.");
    }
    if (timeline.tooOld > 0) {
      spots.add(
          "Only the last "
              + Timeline.MAX_DUMPS
              + " dumps are judged, and not the "
              + timeline.tooOld
              + " before.");
    }
    return spots;
  }

  private static boolean lacksHolder(ThreadPlace place) {
    return place.activity.cause == Cause.LOCK
        && place.holder == null
        && !place.activity.has(Mark.NO_OWNER);
  }
}
