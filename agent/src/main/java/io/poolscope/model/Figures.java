package io.poolscope.model;

import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Figures as people read them, in a table, a sentence or the dashboard. Unknown is a dash. */
public final class Figures {
  public static final String UNKNOWN = "-";

  /** Any locale, the root too, makes the JDK open its locale data and fix java.locale.providers. */
  private static final @Nullable Locale NO_LOCALE = null;

  private Figures() {}

  public static String duration(@Nullable Number millis) {
    if (millis == null) {
      return UNKNOWN;
    }
    double value = millis.doubleValue();
    if (value >= 7_200_000) {
      return brief(value / 3_600_000) + " h";
    }
    if (value >= 120_000) {
      return brief(value / 60_000) + " min";
    }
    if (value >= 999.5) {
      return brief(value / 1000) + " s";
    }
    return value >= 0.9995 || value == 0 ? brief(value) + " ms" : brief(value * 1000) + " us";
  }

  /** A count or a rate: whole from 100, else with one decimal that is not zero. */
  public static String number(@Nullable Number number) {
    if (number == null) {
      return UNKNOWN;
    }
    double value = number.doubleValue();
    return value >= 100 ? String.format(NO_LOCALE, "%,.0f", value) : decimal(value, 1);
  }

  /** A bound on threads or tasks. The JDK spells "no bound" as the largest int. */
  public static String limit(@Nullable Number bound) {
    return bound != null
            && (bound.intValue() == Settings.UNBOUNDED || bound.intValue() == Integer.MAX_VALUE)
        ? "unbounded"
        : Objects.toString(bound, UNKNOWN);
  }

  /** "1 pool", "2 pools". */
  public static String counted(@Nullable Number count, String noun) {
    return number(count) + " " + noun + (orZero(count) == 1 ? "" : "s");
  }

  /** With two decimals, since a thread seldom takes a whole core. */
  public static String cores(@Nullable Double cores) {
    return cores == null ? UNKNOWN : decimal(cores, 2);
  }

  public static String percent(@Nullable Double share) {
    return share == null ? UNKNOWN : Math.round(share * 100) + "%";
  }

  /** For sorting and for deciding what to show, never for showing. */
  public static long orZero(@Nullable Number value) {
    return value == null ? 0 : value.longValue();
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
    String text = String.format(NO_LOCALE, "%." + places + "f", value);
    return places == 0 ? text : text.replaceFirst("\\.?0*$", "");
  }
}
