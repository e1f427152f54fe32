package io.poolscope.stacks;

import io.poolscope.memory.Reservation;
import io.poolscope.memory.Store;
import io.poolscope.model.Activity;
import io.poolscope.model.Cause;
import io.poolscope.model.LockHolder;
import io.poolscope.model.Occupation;
import io.poolscope.model.Pin;
import io.poolscope.model.ThreadPlace;
import io.poolscope.pool.ThreadNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The places at which the threads of one group are. Threads at one place share one stack. */
final class GroupPlaces {
  private static final int MAX_KNOWN_WAITS = 4;

  /** One place, and who is there in this round. */
  static final class Place {
    final Occupation occupation;
    Activity activity;
    @Nullable LockHolder holder;
    @Nullable Pin pin;
    private final KeptStack stack;
    private double threads;
    private double slowThreads;
    private @Nullable TrackedThread stillest;

    Place(Occupation occupation, Activity activity, KeptStack stack) {
      this.occupation = occupation;
      this.activity = activity;
      this.stack = stack;
    }
  }

  private final Reservation memory = new Reservation(Store.STACKS);
  private final Map<List<Object>, Place> places = new HashMap<>();
  private final Deque<StackShape> knownWaits = new ArrayDeque<>();

  /** What a thread of the group is about that has this stack. */
  Occupation occupation(Activity activity, @Nullable LockHolder holder, boolean virtual) {
    StackShape shape = new StackShape(activity);
    Occupation occupation = shape.occupation(holder, knownWaits);
    if (occupation == Occupation.IDLE
        && shape.isWaitForWork()
        && knownWaits.stream().noneMatch(shape::hasSameFrames)) {
      knownWaits.add(shape);
      if (knownWaits.size() > MAX_KNOWN_WAITS) {
        knownWaits.remove();
      }
    }
    // A virtual thread is made for one task, and a semaphore is the usual way to limit those.
    return virtual && occupation == Occupation.IDLE && activity.cause == Cause.LOCK
        ? Occupation.DOUBTFUL
        : occupation;
  }

  Place of(Activity activity, Occupation occupation, @Nullable LockHolder holder) {
    Place place =
        places.computeIfAbsent(
            Arrays.asList(occupation, activity.cause, activity.library, activity.frame),
            key -> new Place(occupation, activity, new KeptStack(memory)));
    place.activity = place.stack.keep(activity);
    place.holder = holder;
    return place;
  }

  /**
   * Most threads first. A thread whose stack is unread is taken to be where those in the same state
   * are.
   */
  List<ThreadPlace> count(List<TrackedThread> members) {
    Map<Thread.State, double[]> readOfAll = new EnumMap<>(Thread.State.class);
    for (TrackedThread thread : members) {
      double[] counts = readOfAll.computeIfAbsent(thread.state, state -> new double[2]);
      counts[0] += thread.place == null ? 0 : thread.weight;
      counts[1] += thread.weight;
    }
    for (Place place : places.values()) {
      place.threads = place.slowThreads = 0;
      place.stillest = null;
    }
    for (TrackedThread thread : members) {
      double[] counts = Objects.requireNonNull(readOfAll.get(thread.state));
      if (thread.place != null && !thread.inCountedTask) {
        add(thread, thread.place, thread.weight * counts[1] / counts[0]);
      }
    }
    List<ThreadPlace> counted = new ArrayList<>();
    for (Iterator<Place> each = places.values().iterator(); each.hasNext(); ) {
      Place place = each.next();
      if (place.stillest == null) {
        place.stack.release();
        each.remove();
      } else {
        counted.add(describe(place, place.stillest));
      }
    }
    counted.sort(Comparator.comparingInt(place -> -place.threads));
    return counted;
  }

  private static void add(TrackedThread thread, Place place, double weight) {
    place.threads += weight;
    if (Math.max(thread.stillMillis(), thread.lastStillMillis) >= ThreadPlace.SLOW_MILLIS) {
      place.slowThreads += weight;
    }
    if (place.stillest == null || thread.stillMillis() > place.stillest.stillMillis()) {
      place.stillest = thread;
    }
  }

  private static ThreadPlace describe(Place place, TrackedThread stillest) {
    return new ThreadPlace(
        place.activity,
        place.occupation,
        place.holder,
        place.pin,
        (int) Math.round(place.threads),
        (int) Math.round(place.slowThreads),
        stillest.live == null ? "" : ThreadNames.shown(stillest.live),
        stillest.stillMillis());
  }

  void close() {
    memory.close();
  }
}
