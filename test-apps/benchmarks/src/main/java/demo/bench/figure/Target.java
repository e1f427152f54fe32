package demo.bench.figure;

import java.math.BigDecimal;
import java.util.function.DoublePredicate;

/** What the median of a figure has to meet. */
public record Target(String text, DoublePredicate test) {
  public static Target atMost(double limit) {
    return new Target("<= " + plain(limit), value -> value <= limit);
  }

  public static Target under(double limit) {
    return new Target("< " + plain(limit), value -> value < limit);
  }

  public static Target atLeast(double limit) {
    return new Target(">= " + plain(limit), value -> value >= limit);
  }

  public static Target over(double limit) {
    return new Target("> " + plain(limit), value -> value > limit);
  }

  private static String plain(double limit) {
    return BigDecimal.valueOf(limit).stripTrailingZeros().toPlainString();
  }
}
