package demo.bench.row;

import demo.bench.figure.Report;
import demo.bench.figure.Samples;
import demo.bench.jvm.Contender;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One figure for several contenders, measured in turn. A ratio is empty if one was left out. */
final class Rounds {
  interface Measurement {
    double of(Contender contender) throws Exception;
  }

  interface Turn {
    void take(Contender contender) throws Exception;
  }

  private final Map<Contender, Samples> samples = new EnumMap<>(Contender.class);

  /** From each round's result comes a value for each of its turns. */
  <T> Rounds(Map<Contender, List<T>> results, Function<T, List<Double>> turns) {
    results.forEach(
        (contender, each) ->
            samples.put(
                contender,
                new Samples(each.stream().map(turns).flatMap(List::stream).toList(), each.size())));
  }

  static Rounds measure(List<Contender> contenders, int rounds, Measurement measurement)
      throws Exception {
    Map<Contender, List<Double>> results = new EnumMap<>(Contender.class);
    takeTurns(
        contenders,
        rounds,
        contender ->
            results
                .computeIfAbsent(contender, key -> new ArrayList<>())
                .add(measurement.of(contender)));
    return new Rounds(results, List::of);
  }

  /** Every other pass runs backwards, so that no contender always has the same place. */
  static void takeTurns(List<Contender> contenders, int passes, Turn turn) throws Exception {
    List<Contender> order = new ArrayList<>(contenders);
    for (int pass = 0; pass < passes; pass++) {
      for (Contender contender : order) {
        turn.take(contender);
      }
      Collections.reverse(order);
    }
  }

  void print(Report report, String unit) {
    samples.forEach((contender, each) -> report.figure(unit + ", " + contender, each));
  }

  Optional<Samples> ratio(Contender contender, Contender other) {
    return of(contender).flatMap(mine -> of(other).map(mine::over));
  }

  /** What a contender adds to the bare figure. */
  Optional<Samples> added(Contender contender) {
    return of(contender).flatMap(mine -> of(Contender.BARE).map(mine::minus));
  }

  Optional<Samples> addedRatio(Contender contender, Contender other) {
    return added(contender).flatMap(mine -> added(other).map(mine::over));
  }

  private Optional<Samples> of(Contender contender) {
    return Optional.ofNullable(samples.get(contender));
  }
}
