package demo.harm;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import demo.Driver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Raids every kind of queue in every way: first thing in main, and again in pools that have stood
 * still for a while. It prints the pools whose tasks are still held two ticks later.
 */
public final class QueueRaids {
  private static final int LIMIT_IN_TICKS = 2;

  /** Keeps the pools reachable, since a dead pool would take the agent's record with it. */
  private static final List<RaidedQueue> ALL = new ArrayList<>();

  private QueueRaids() {}

  public static void main(String[] args) throws IOException {
    List<RaidedQueue> early = fillAll("early");
    early.forEach(RaidedQueue::raid);
    List<RaidedQueue> late = fillAll("late");
    CollectorTicks ticks = new CollectorTicks();
    ticks.await(LIMIT_IN_TICKS);
    System.out.println("held at the start: " + stillHeld(early));

    // The agent passes by a pool on which nothing has happened for some ticks.
    ticks.await(2);
    late.forEach(RaidedQueue::raid);
    ticks.await(LIMIT_IN_TICKS);
    System.out.println("held after standing still: " + stillHeld(late));

    System.out.println(
        "submitted: "
            + ALL.stream()
                .map(queue -> queue.name + "=" + queue.submitted())
                .collect(joining(" ")));
    Driver.main(args);
  }

  private static List<RaidedQueue> fillAll(String prefix) {
    List<RaidedQueue> queues = new ArrayList<>();
    for (RaidedQueue.Kind kind : RaidedQueue.Kind.values()) {
      for (RaidedQueue.Way way : RaidedQueue.Way.values()) {
        for (RaidedQueue.Then then : RaidedQueue.Then.values()) {
          queues.add(new RaidedQueue(prefix, kind, way, then));
        }
      }
    }
    ALL.addAll(queues);
    return queues;
  }

  private static List<String> stillHeld(List<RaidedQueue> queues) {
    System.gc();
    return queues.stream()
        .filter(RaidedQueue::isAnyTakenTaskHeld)
        .map(queue -> queue.name)
        .collect(toList());
  }
}
