package io.poolscope.cli;

import java.time.Duration;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a length of time with its unit, such as 100ms, 1.5s or 10m. */
final class Durations implements ITypeConverter<Duration> {
  private static final Pattern SPELLING = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?)(ms|s|m|h)");
  private static final long[] UNIT_MILLIS = {1, 1000, 60_000, 3_600_000};

  @Override
  public Duration convert(String text) {
    Matcher parts = SPELLING.matcher(text);
    if (!parts.matches()) {
      throw new TypeConversionException(
          "\"" + text + "\" is no length of time. Give a unit, as in 100ms, 30s, 10m or 1h.");
    }
    long unit = UNIT_MILLIS[Arrays.asList("ms", "s", "m", "h").indexOf(parts.group(2))];
    return Duration.ofMillis(Math.round(Double.parseDouble(parts.group(1)) * unit));
  }
}
