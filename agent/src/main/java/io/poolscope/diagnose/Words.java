package io.poolscope.diagnose;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Figures and names as they stand in a sentence. */
final class Words {
  private Words() {}

  static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  static String task(@Nullable String name) {
    return name == null ? "A task" : name;
  }

  /** The value between its two texts, or nothing where it is unknown. */
  static String optional(String before, @Nullable String value, String after) {
    return value == null ? "" : before + value + after;
  }
}
