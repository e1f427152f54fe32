package io.poolscope.stacks;

import io.poolscope.model.Activity;
import io.poolscope.model.Cause;
import io.poolscope.model.TimeShare;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Where threads have lately spent their time. */
final class TimeTally {
  /** By cause, library and frame. */
  private final DecayingWeights<List<Object>> weights = new DecayingWeights<>();

  void age(long millis) {
    weights.age(millis);
  }

  void add(Activity activity, double weight) {
    weights.add(Arrays.asList(activity.cause, activity.library, activity.frame), weight);
  }

  boolean isEmpty() {
    return weights.total() == 0;
  }

  /** Largest first. */
  List<TimeShare> shares() {
    double total = weights.total();
    List<TimeShare> shares = new ArrayList<>();
    for (Map.Entry<List<Object>, Double> entry : weights.heaviestFirst()) {
      List<Object> place = entry.getKey();
      shares.add(
          new TimeShare(
              (Cause) place.get(0),
              (String) place.get(1),
              (String) place.get(2),
              entry.getValue() / total));
    }
    return shares;
  }
}
