package io.poolscope.stacks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Weights by key, in which newer samples outweigh older ones. */
final class DecayingWeights<K> {
  /** A change shows after five seconds, and a single worker still gives a dozen samples' worth. */
  private static final double KEPT_EACH_SECOND = 0.85;

  /** Forgetting what is lighter keeps a tally to some thirty seconds' keys. */
  private static final double NEGLIGIBLE = 0.01;

  private final Map<K, Double> weights = new HashMap<>();

  /** By the clock, so that samples which the budget holds far apart do not keep an old cause. */
  void age(long millis) {
    double kept = Math.pow(KEPT_EACH_SECOND, millis / 1000.0);
    weights.replaceAll((key, weight) -> weight * kept);
    weights.values().removeIf(weight -> weight < NEGLIGIBLE);
  }

  void add(K key, double weight) {
    weights.merge(key, weight, Double::sum);
  }

  boolean has(K key) {
    return weights.containsKey(key);
  }

  double total() {
    return weights.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  List<Map.Entry<K, Double>> heaviestFirst() {
    List<Map.Entry<K, Double>> entries = new ArrayList<>(weights.entrySet());
    entries.sort(Map.Entry.<K, Double>comparingByValue().reversed());
    return entries;
  }

  @Nullable K heaviest() {
    return weights.isEmpty() ? null : heaviestFirst().get(0).getKey();
  }
}
