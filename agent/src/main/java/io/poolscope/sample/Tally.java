package io.poolscope.sample;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Weights by key, in which each round of samples outweighs the one before. */
final class Tally<K> {
  /** A change shows after five rounds, and a single worker still gives a dozen samples' worth. */
  private static final double KEPT_EACH_ROUND = 0.85;

  /** Forgetting what is lighter keeps a tally to some thirty rounds of keys. */
  private static final double NEGLIGIBLE = 0.01;

  private final Map<K, Double> weights = new HashMap<>();

  void nextRound() {
    weights.replaceAll((key, weight) -> weight * KEPT_EACH_ROUND);
    weights.values().removeIf(weight -> weight < NEGLIGIBLE);
  }

  void add(K key, double weight) {
    weights.merge(key, weight, Double::sum);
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
