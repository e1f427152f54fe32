package io.poolscope.runtime;

import io.poolscope.log.Log;
import io.poolscope.model.Snapshot;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the features in order, and keeps the failure of one from reaching the others. */
final class Features {
  private interface Step {
    void run() throws Exception;
  }

  private final List<Feature> all = new CopyOnWriteArrayList<>();
  // Not a skip list, whose first entry initializes a class, and would do so in a shortage.
  private final Map<String, String> failures = new ConcurrentHashMap<>();

  // Guarded by this, which is taken for one start at a time so that an exit waits for one at most.
  private final List<Feature> started = new ArrayList<>();
  private final Set<Feature> shortOfRoom = new LinkedHashSet<>();
  private boolean finished;
  private @Nullable OutOfMemoryError shortage;

  void add(Feature feature) {
    all.add(feature);
  }

  void start() {
    all.forEach(this::start);
  }

  /** Starts those that found no heap, thread or descriptor before. True if one now has. */
  synchronized boolean retryStart() {
    int before = started.size();
    new ArrayList<>(shortOfRoom).forEach(this::start);
    return started.size() > before;
  }

  private synchronized void start(Feature feature) {
    shortOfRoom.remove(feature);
    if (!finished && attempt(feature.name(), () -> startOrPostpone(feature))) {
      started.add(feature);
    }
  }

  private void startOrPostpone(Feature feature) throws Exception {
    try {
      feature.start();
    } catch (SocketException | OutOfMemoryError noRoom) {
      shortOfRoom.add(feature);
      throw noRoom;
    }
  }

  synchronized void tick(Snapshot snapshot, Consumer<Snapshot> diagnosis) {
    if (finished) {
      return;
    }
    shortage = null;
    attemptInTick("Diagnosis", () -> diagnosis.accept(snapshot));
    for (Feature feature : started) {
      attempt(feature.name(), () -> feature.tick(snapshot));
    }
    if (shortage != null) {
      // So that the tick is counted as missed.
      throw shortage;
    }
  }

  /** A shortage is thrown on, as in a tick. */
  synchronized void sample(Runnable sampling) {
    shortage = null;
    if (!finished) {
      attemptInTick("Sampling threads", sampling::run);
    }
    if (shortage != null) {
      throw shortage;
    }
  }

  synchronized void finish(Supplier<Snapshot> lastSnapshot, Consumer<Snapshot> diagnosis) {
    if (finished) {
      return;
    }
    finished = true;
    attempt(
        "The last snapshot",
        () -> {
          Snapshot last = lastSnapshot.get();
          attempt("Diagnosis", () -> diagnosis.accept(last));
          for (Feature feature : all) {
            attempt(feature.name(), () -> feature.finish(last));
          }
        });
    for (int i = started.size() - 1; i >= 0; i--) {
      attempt(started.get(i).name(), started.get(i)::close);
    }
  }

  List<String> degraded() {
    List<String> sentences = new ArrayList<>(failures.values());
    Collections.sort(sentences);
    all.forEach(feature -> sentences.addAll(feature.degraded()));
    return sentences;
  }

  /** A shortage of heap is no failure of the step: the collector counts that tick as missed. */
  private void attemptInTick(String name, Step step) {
    attempt(
        name,
        () -> {
          try {
            step.run();
          } catch (OutOfMemoryError noHeap) {
            shortage = noHeap;
          }
        });
  }

  /** A step that fails again and again is logged once, and shown until it works. */
  private boolean attempt(String name, Step step) {
    try {
      step.run();
      failures.remove(name);
      return true;
    } catch (Exception | Error failure) {
      if (failure instanceof OutOfMemoryError) {
        shortage = (OutOfMemoryError) failure;
      }
      if (failures.put(name, name + " failed: " + failure) == null) {
        Log.warn(name + " failed", failure);
      }
      return false;
    }
  }
}
