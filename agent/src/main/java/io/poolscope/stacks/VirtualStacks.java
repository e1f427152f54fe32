package io.poolscope.stacks;

import static java.util.Objects.requireNonNull;

import io.poolscope.jvm.Threads;
import io.poolscope.jvm.VirtualThreads;
import io.poolscope.model.Activity;
import io.poolscope.model.Cause;
import io.poolscope.model.Occupation;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the stacks of virtual threads, one by one, which stops no other thread. It never outlives a
 * round.
 */
final class VirtualStacks {
  private final StackReader reader;
  private final Pins pins;
  private final FutureCompleters completers;
  private final AwaitedThreads awaited;

  /**
   * Most threads of a group have the very same stack, and judging one costs more than reading it.
   */
  private final Map<List<Object>, Activity> judged = new HashMap<>();

  private final Map<List<Object>, GroupPlaces.Place> places = new HashMap<>();

  VirtualStacks(StackReader reader, Pins pins, FutureCompleters completers) {
    this.completers = completers;
    this.awaited = new AwaitedThreads(reader, ThreadDump::of);
    this.reader = reader;
    this.pins = pins;
  }

  /** A virtual thread, or a carrier. */
  void read(TrackedThread thread, long now) {
    Thread live = requireNonNull(thread.live);
    GroupHistory group = requireNonNull(thread.group);
    GroupPlaces.Place place =
        group.virtual ? placeOf(live, group) : placeOfCarrier(live, group, thread.cpuShare);
    if (place != null) {
      thread.read(place, now);
    }
  }

  private GroupPlaces.@Nullable Place placeOf(Thread thread, GroupHistory group) {
    ThreadDump dump = ThreadDump.of(thread);
    if (dump.stack.length == 0) {
      return null;
    }
    List<Object> stack = Arrays.asList(dump.state, Arrays.asList(dump.stack));
    Activity read = judged.computeIfAbsent(stack, key -> reader.read(dump.state, dump.stack, null));
    Activity activity = completers.settle(Threads.idOf(thread), read.withPeer(dump.peer), null);
    return places.computeIfAbsent(
        Arrays.asList(group, stack, activity.exactPlace()),
        key -> group.placeOf(activity, dump.state, awaited.of(thread, dump, activity)));
  }

  private GroupPlaces.@Nullable Place placeOfCarrier(
      Thread carrier, GroupHistory group, @Nullable Double cpuShare) {
    Thread mounted = VirtualThreads.mountedOn(carrier);
    if (mounted == null || VirtualThreads.hasStandIn(carrier, group.members.size())) {
      return group.placeOf(Activity.BETWEEN_TASKS, Thread.State.WAITING, null);
    }
    ThreadDump dump = ThreadDump.of(mounted);
    // Else the stack is of a thread that has parked as it should.
    if (dump.stack.length == 0 || !carrier.equals(VirtualThreads.carrierOf(mounted))) {
      return group.placeOf(StackDumps.stackless(true), Thread.State.RUNNABLE, null);
    }
    Activity activity = dump.read(reader, cpuShare);
    GroupPlaces.Place place =
        group.placeOf(activity, dump.state, awaited.of(mounted, dump, activity));
    boolean isPinned =
        activity.cause != Cause.CPU
            && (place.occupation == Occupation.WORKING || Objects.equals(cpuShare, 0.0));
    place.pin = isPinned ? pins.of(dump) : place.pin;
    return place;
  }
}
