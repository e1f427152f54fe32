package demo.bench.figure;

import java.util.List;
import java.util.Locale;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;

/**
 * One value for each round. Arithmetic pairs the values of the same round, which were measured next
 * to each other, so that a machine that drifts cancels out.
 */
public record Samples(List<Double> values) {
  public Samples {
    values = List.copyOf(values);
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

  public double median() {
    double[] sorted = sorted();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  /** The lowest and the highest value, or nothing for a single one. */
  public String spread() {
    double[] sorted = sorted();
    return sorted.length == 1 ? "" : format(sorted[0]) + " to " + format(sorted[sorted.length - 1]);
  }

  static String format(double value) {
    double size = Math.abs(value);
    return String.format(Locale.ROOT, size >= 1000 ? "%.0f" : size >= 10 ? "%.1f" : "%.3f", value);
  }

  private double[] sorted() {
    return values.stream().mapToDouble(Double::doubleValue).sorted().toArray();
  }

  private Samples pair(Samples other, DoubleBinaryOperator operator) {
    return new Samples(
        IntStream.range(0, values.size())
            .mapToObj(round -> operator.applyAsDouble(values.get(round), other.values.get(round)))
            .toList());
  }
}
