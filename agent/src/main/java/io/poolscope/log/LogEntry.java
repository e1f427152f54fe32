package io.poolscope.log;

/**
 * Spells one entry of the log. It may run before main or with the heap full, so it loads no class.
 */
public final class LogEntry {
  private static final long DAY_MILLIS = 86_400_000;

  private LogEntry() {}

  /** Without the line break at its end. */
  public static String of(long epochMillis, String level, String message, boolean asJson) {
    String time = timestamp(epochMillis);
    if (asJson) {
      return "{\"@timestamp\":\""
          + time
          + "\",\"log.level\":\""
          + level
          + "\",\"message\":\""
          + escaped(message.trim())
          + "\",\"log.logger\":\"poolscope\",\"ecs.version\":\"1.2.0\"}";
    }
    // Later lines are indented, so that the application's text cannot pass for an entry.
    return time + " " + level + " [poolscope] " + Printable.lines(message, "  ");
  }

  /** The escapes of {@link Printable} are also JSON's. */
  private static String escaped(String text) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      out.append(c == '"' || c == '\\' ? "\\" : "").append(c);
    }
    return Printable.line(out.toString());
  }

  /**
   * In UTC. Not by java.time: if its first use met a full heap, its classes would be unusable for
   * the application too.
   */
  private static String timestamp(long epochMillis) {
    long day = Math.max(0, epochMillis) / DAY_MILLIS;
    long millis = Math.max(0, epochMillis) % DAY_MILLIS;
    int year = 1970;
    int month = 1;
    while (day >= daysOf(year, month)) {
      day -= daysOf(year, month);
      year += month / 12;
      month = month % 12 + 1;
    }
    return (year + "-" + padded(month, 100) + "-" + padded(day + 1, 100))
        + ("T" + padded(millis / 3_600_000, 100) + ":" + padded(millis / 60_000 % 60, 100))
        + (":" + padded(millis / 1000 % 60, 100) + "." + padded(millis % 1000, 1000) + "Z");
  }

  private static int daysOf(int year, int month) {
    if (month == 2) {
      return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
    }
    return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
  }

  private static String padded(long value, int bound) {
    return Long.toString(bound + value).substring(1);
  }
}
