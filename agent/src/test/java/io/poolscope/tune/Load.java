package io.poolscope.tune;

import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;

/** When simulated tasks arrive, and how long each takes at full speed. All times are in seconds. */
record Load(
    String name, Arrivals arrivals, ToDoubleFunction<SplittableRandom> runs, double aimMillis) {
  interface Arrivals {
    double after(double second, long arrived, SplittableRandom random);
  }

  static Load steady(double perSecond, double runMillis, double aimMillis) {
    return changing(second -> perSecond, runMillis, aimMillis).named("steady " + perSecond + "/s");
  }

  static Load changing(DoubleUnaryOperator perSecond, double runMillis, double aimMillis) {
    return new Load(
        "changing",
        (second, arrived, random) ->
            second + random.nextExponential() / perSecond.applyAsDouble(second),
        random -> runMillis / 1000 * random.nextDouble(0.5, 1.5),
        aimMillis);
  }

  static Load bursts(int tasks, double apart, double runMillis, double aimMillis) {
    return new Load(
        "bursts of " + tasks,
        (second, arrived, random) -> 0.37 + apart * Math.floorDiv(arrived, tasks),
        random -> runMillis / 1000 * random.nextDouble(0.5, 1.5),
        aimMillis);
  }

  /** Log-normal: one run in a hundred takes six times the mean. */
  static Load heavyTailed(double perSecond, double runMillis, double aimMillis) {
    return new Load(
        "heavy-tailed " + perSecond + "/s",
        steady(perSecond, runMillis, aimMillis).arrivals,
        random -> runMillis / 1000 * Math.exp(random.nextGaussian() - 0.5),
        aimMillis);
  }

  private Load named(String other) {
    return new Load(other, arrivals, runs, aimMillis);
  }

  @Override
  public String toString() {
    return name;
  }
}
