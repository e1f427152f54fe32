package io.poolscope.stacks;

import io.poolscope.memory.Reservation;
import io.poolscope.memory.Store;
import io.poolscope.model.Activity;
import io.poolscope.model.StackShare;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The whole stacks at which a row's threads have lately been at work, for a flame graph. */
public final class StackTally {
  static final int MAX_STACKS = 200;

  /** A single sample is forgotten after a minute. */
  private static final double NEGLIGIBLE = 0.016;

  private static final int STACK_BYTES = 400;
  private static final int REFERENCE_BYTES = 8;
  private static final int TEXT_BYTES = 48;

  private static final class Entry {
    final Activity activity;
    double weight;

    Entry(Activity activity) {
      this.activity = activity;
    }
  }

  private final Map<List<Object>, Entry> entries = new HashMap<>();
  private final Reservation memory = new Reservation(Store.STACK_SHARES);
  private long bytes;

  void age(long millis) {
    double kept = StackShare.weightAfter(millis);
    entries.values().forEach(entry -> entry.weight *= kept);
    entries.values().removeIf(entry -> entry.weight < NEGLIGIBLE);
  }

  public void add(Activity activity, double weight) {
    entries.computeIfAbsent(keyOf(activity), key -> new Entry(activity)).weight += weight;
  }

  private static List<Object> keyOf(Activity activity) {
    return Arrays.asList(activity.cause, activity.frame, activity.path.entry, activity.stack);
  }

  /** Largest first. The lightest stacks past the limit or the budget are cut down to their line. */
  public List<StackShare> shares() {
    memory.subtract(bytes);
    bytes = 0;
    Set<String> texts = new HashSet<>();
    int stacks = 0;
    for (Entry entry : heaviestFirst()) {
      if (!entry.activity.stack.isEmpty()
          && (++stacks > MAX_STACKS || !reserve(entry.activity.stack, texts))) {
        stacks = Math.max(stacks, MAX_STACKS);
        entries.remove(keyOf(entry.activity));
        add(entry.activity.withoutStack(), entry.weight);
      }
    }
    double total = entries.values().stream().mapToDouble(entry -> entry.weight).sum();
    List<StackShare> shares = new ArrayList<>();
    heaviestFirst()
        .forEach(entry -> shares.add(new StackShare(entry.activity, entry.weight / total)));
    return shares;
  }

  /** Stacks share the texts of their frames. */
  private boolean reserve(List<String> stack, Set<String> paidTexts) {
    long needed = STACK_BYTES;
    for (String frame : stack) {
      needed += REFERENCE_BYTES + (paidTexts.add(frame) ? TEXT_BYTES + frame.length() : 0);
    }
    boolean fits = memory.add(needed);
    bytes += fits ? needed : 0;
    return fits;
  }

  private List<Entry> heaviestFirst() {
    List<Entry> sorted = new ArrayList<>(entries.values());
    sorted.sort(Comparator.comparingDouble(entry -> -entry.weight));
    return sorted;
  }

  void close() {
    memory.close();
  }
}
