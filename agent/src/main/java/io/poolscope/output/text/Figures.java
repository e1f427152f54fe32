package io.poolscope.output.text;

import io.poolscope.log.Printable;
import io.poolscope.model.Settings;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Single values as people read them. What is unknown is a dash. */
public final class Figures {
  private static final String UNKNOWN = "-";

  private Figures() {}

  /** Any value on one line, safe for a terminal. */
  public static String text(@Nullable Object value) {
    return value == null ? UNKNOWN : Printable.line(value.toString());
  }

  public static String duration(@Nullable Number millis) {
    if (millis == null) {
      return UNKNOWN;
    }
    double value = millis.doubleValue();
    if (value >= 7_200_000) {
      return brief(value / 3_600_000) + "h";
    }
    if (value >= 120_000) {
      return brief(value / 60_000) + "m";
    }
    if (value >= 999.5) {
      return brief(value / 1000) + "s";
    }
    return value >= 0.9995 || value == 0 ? brief(value) + "ms" : brief(value * 1000) + "us";
  }

  public static String rate(@Nullable Number perSecond) {
    if (perSecond == null) {
      return UNKNOWN;
    }
    double value = perSecond.doubleValue();
    return value >= 100 ? Long.toString(Math.round(value)) : brief(Math.rint(value * 10) / 10);
  }

  /** A bound on threads or tasks. The JDK spells "no bound" as the largest int. */
  public static String limit(@Nullable Number bound) {
    return bound != null
            && (bound.intValue() == Settings.UNBOUNDED || bound.intValue() == Integer.MAX_VALUE)
        ? "unbounded"
        : text(bound);
  }

  /** "1 pool", "2 pools". */
  public static String counted(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** To three significant digits. */
  private static String brief(double value) {
    return decimal(
        value, value == 0 ? 0 : Math.max(0, 2 - (int) Math.floor(Math.log10(Math.abs(value)))));
  }

  /**
   * With no zeros at the end. Not by BigDecimal, which on JDK 25 starts the common fork-join pool.
   */
  public static String decimal(double value, int places) {
    String text = String.format((Locale) null, "%." + places + "f", value);
    return places == 0 ? text : text.replaceFirst("\\.?0*$", "");
  }
}
