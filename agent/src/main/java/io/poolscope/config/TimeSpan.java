package io.poolscope.config;

import java.time.Duration;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The spelling of a length of time, such as 100ms, 1.5s or 10m. */
public final class TimeSpan {
  private static final Pattern SPELLING = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) ?(ms|s|m|h)");
  private static final long[] UNIT_MILLIS = {1, 1000, 60_000, 3_600_000};

  private TimeSpan() {}

  /** Null if the text is anything else. */
  public static @Nullable Duration parse(String text) {
    Matcher parts = SPELLING.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    long unit = UNIT_MILLIS[Arrays.asList("ms", "s", "m", "h").indexOf(parts.group(2))];
    return Duration.ofMillis(Math.round(Double.parseDouble(parts.group(1)) * unit));
  }
}
