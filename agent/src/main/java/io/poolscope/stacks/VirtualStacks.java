package io.poolscope.stacks;

import static java.util.Objects.requireNonNull;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.jvm.Threads;
import io.poolscope.jvm.VirtualThreads;
import io.poolscope.model.Activity;
import io.poolscope.model.Cause;
import io.poolscope.model.LockHolder;
import io.poolscope.model.Occupation;
import io.poolscope.pool.ThreadNames;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Reads the stacks of virtual threads, one by one, which stops no other thread. It never outlives a
 * round.
 */
final class VirtualStacks {
  private final StackReader reader;
  private final Pins pins;

  /**
   * Most threads of a group have the very same stack, and judging one costs more than reading it.
   */
  private final Map<List<Object>, GroupPlaces.Place> judged = new HashMap<>();

  VirtualStacks(StackReader reader, Pins pins) {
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
    return judged.computeIfAbsent(
        Arrays.asList(group, dump.state, Arrays.asList(dump.stack)),
        key -> {
          Activity activity = reader.read(dump.state, dump.stack, null);
          return group.placeOf(
              activity, dump.state, activity.cause == Cause.LOCK ? holderOf(thread) : null);
        });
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
    Activity activity = reader.read(dump.state, dump.stack, cpuShare);
    GroupPlaces.Place place =
        group.placeOf(
            activity, dump.state, activity.cause == Cause.LOCK ? holderOf(mounted) : null);
    boolean isPinned =
        activity.cause != Cause.CPU
            && (place.occupation == Occupation.WORKING || Objects.equals(cpuShare, 0.0));
    place.pin = isPinned ? pins.of(dump) : place.pin;
    return place;
  }

  /** Only a lock of java.util.concurrent tells who has it. */
  private @Nullable LockHolder holderOf(Thread waiter) {
    Object lock = LockSupport.getBlocker(waiter);
    Object owner =
        lock instanceof AbstractOwnableSynchronizer
            ? PrivateFields.read(lock, "exclusiveOwnerThread")
            : null;
    if (lock == null || !(owner instanceof Thread)) {
      return null;
    }
    Thread holder = (Thread) owner;
    ThreadDump dump = ThreadDump.of(holder);
    long id = Threads.idOf(holder);
    return new LockHolder(
        lock.getClass().getName() + "@" + Integer.toHexString(System.identityHashCode(lock)),
        id,
        ThreadNames.shown(holder),
        dump.stack.length == 0 ? null : reader.read(dump.state, dump.stack, null));
  }
}
