package io.poolscope.stacks;

import io.poolscope.memory.Reservation;
import io.poolscope.memory.Store;
import io.poolscope.model.Activity;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.BusyThreads;
import io.poolscope.model.Occupation;
import io.poolscope.model.Pin;
import io.poolscope.model.ThreadPlace;
import io.poolscope.pool.ThreadNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The places at which the threads of one group are. Threads at one place share one stack. */
final class GroupPlaces {

  private static final int MAX_EXACT_PLACES = 64;

  /** One place, and who is there in this round. */
  static final class Place {
    final Occupation occupation;
    Activity activity;
    @Nullable AwaitedThread holder;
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

  Place of(Activity activity, Occupation occupation, @Nullable AwaitedThread holder) {
    List<Object> exact = Arrays.asList(occupation, activity.exactPlace());
    // With a thread for each connection, each has a peer of its own.
    boolean toldApart =
        occupation != Occupation.IDLE
            && (places.size() < MAX_EXACT_PLACES || places.containsKey(exact));
    Place place =
        places.computeIfAbsent(
            toldApart ? exact : Arrays.asList(occupation, activity.place()),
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
    Map<List<Object>, List<Place>> byLine = new HashMap<>();
    for (Iterator<Place> each = places.values().iterator(); each.hasNext(); ) {
      Place place = each.next();
      if (place.stillest == null) {
        place.stack.release();
        each.remove();
      } else {
        byLine
            .computeIfAbsent(
                Arrays.asList(place.occupation, place.activity.place()), key -> new ArrayList<>())
            .add(place);
      }
    }
    List<ThreadPlace> counted = new ArrayList<>();
    byLine.values().forEach(alike -> counted.add(describe(alike)));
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

  /** The places are at one line, and differ in their entry or peer. */
  private static ThreadPlace describe(List<Place> alike) {
    alike.sort(Comparator.comparingDouble(place -> -place.threads));
    Place most = alike.get(0);
    TrackedThread stillest =
        Collections.max(
            alike.stream()
                .map(place -> Objects.requireNonNull(place.stillest))
                .collect(Collectors.toList()),
            Comparator.comparingLong(TrackedThread::stillMillis));
    List<BusyThreads> parts =
        alike.stream()
            .map(place -> new BusyThreads(place.activity, place.holder, place.threads))
            .collect(Collectors.toList());
    return new ThreadPlace(
        most.activity,
        most.occupation,
        most.holder,
        most.pin,
        (int) Math.round(BusyThreads.count(parts)),
        (int) Math.round(alike.stream().mapToDouble(place -> place.slowThreads).sum()),
        stillest.live == null ? "" : ThreadNames.shown(stillest.live),
        stillest.stillMillis(),
        parts);
  }

  void close() {
    memory.close();
  }
}
