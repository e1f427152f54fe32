package io.poolscope.cli;

import io.poolscope.config.TimeSpan;
import java.time.Duration;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a length of time with its unit, such as 100ms, 1.5s or 10m. */
final class Durations implements ITypeConverter<Duration> {
  @Override
  public Duration convert(String text) {
    Duration span = TimeSpan.parse(text);
    if (span == null) {
      throw new TypeConversionException(
          "\"" + text + "\" is no length of time. Give a unit, as in 100ms, 30s, 10m or 1h.");
    }
    return span;
  }
}
