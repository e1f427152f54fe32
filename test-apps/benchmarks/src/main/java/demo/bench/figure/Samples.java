package demo.bench.figure;

import java.util.List;
import java.util.Locale;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The values of each turn, round after round. Arithmetic pairs the values of the same turn, which
 * were measured next to each other, so that a machine that drifts cancels out.
 */
public record Samples(List<Double> values, int rounds) {
  public Samples {
    values = List.copyOf(values);
  }

  /** Rounds of a single turn. */
  public Samples(List<Double> values) {
    this(values, values.size());
  }

  public static Samples of(double value) {
    return new Samples(List.of(value));
  }

  public Samples minus(Samples other) {
    return pair(other, (a, b) -> a - b);
  }

  public Samples over(Samples other) {
    return pair(other, (a, b) -> a / b);
  }

  /** Of the rounds, each of which counts with the median of its turns. */
  public double median() {
    return median(ofRounds());
  }

  /** The lowest and the highest round, or nothing for a single one. */
  public String spread() {
    double[] sorted = ofRounds().sorted().toArray();
    return rounds == 1 ? "" : format(sorted[0]) + " to " + format(sorted[rounds - 1]);
  }

  static String format(double value) {
    double size = Math.abs(value);
    return String.format(Locale.ROOT, size >= 1000 ? "%.0f" : size >= 10 ? "%.1f" : "%.3f", value);
  }

  private DoubleStream ofRounds() {
    int turns = values.size() / rounds;
    return IntStream.range(0, rounds)
        .mapToDouble(
            round ->
                median(
                    IntStream.range(round * turns, (round + 1) * turns).mapToDouble(values::get)));
  }

  private static double median(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  private Samples pair(Samples other, DoubleBinaryOperator operator) {
    return new Samples(
        IntStream.range(0, values.size())
            .mapToObj(turn -> operator.applyAsDouble(values.get(turn), other.values.get(turn)))
            .toList(),
        rounds);
  }
}
