package io.poolscope.stacks;

import io.poolscope.model.Activity;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.BusyThreads;
import io.poolscope.model.TimeShare;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where threads have lately spent their time. */
public final class TimeTally {
  private final DecayingWeights<List<Object>> weights = new DecayingWeights<>();

  /** The last that was seen at each exact place, without its stack. */
  private final Map<List<Object>, BusyThreads> latest = new HashMap<>();

  void age(long millis) {
    weights.age(millis);
    latest.keySet().removeIf(place -> !weights.has(place));
  }

  public void add(Activity activity, @Nullable AwaitedThread holder, double weight) {
    List<Object> place = activity.exactPlace();
    BusyThreads before = latest.get(place);
    // A short hold is often missed.
    AwaitedThread caught =
        before == null || before.holder == null || before.holder.activity == null
            ? null
            : before.holder;
    latest.put(
        place,
        new BusyThreads(
            activity.withoutStack(),
            caught != null && (holder == null || !holder.wasCaught()) ? caught : holder,
            0));
    weights.add(place, weight);
  }

  boolean isEmpty() {
    return weights.total() == 0;
  }

  /** Largest first. Their parts add up to this many threads. */
  public List<TimeShare> shares(double threads) {
    double total = weights.total();
    Map<List<Object>, List<BusyThreads>> parts = new HashMap<>();
    Map<List<Object>, Double> sums = new HashMap<>();
    for (Map.Entry<List<Object>, Double> entry : weights.heaviestFirst()) {
      BusyThreads seen = Objects.requireNonNull(latest.get(entry.getKey()));
      double share = entry.getValue() / total;
      parts
          .computeIfAbsent(seen.activity.place(), place -> new ArrayList<>())
          .add(new BusyThreads(seen.activity, seen.holder, share * threads));
      sums.merge(seen.activity.place(), share, Double::sum);
    }
    List<TimeShare> shares = new ArrayList<>();
    parts.forEach((place, each) -> shares.add(new TimeShare(each, sums.getOrDefault(place, 0.0))));
    shares.sort(Comparator.comparingDouble(part -> -part.share));
    return shares;
  }
}
