package io.poolscope.dump;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The line with which a thread begins in a dump that is text. */
final class ThreadHeader {
  /** Who wrote it. */
  enum Format {
    /** jstack, jcmd Thread.print and kill -3. */
    HOTSPOT,
    /** Spring Boot Actuator and VisualVM. */
    ACTUATOR,
    DUMP_TO_FILE
  }

  private static final Pattern OF_HOTSPOT =
      Pattern.compile("\" (?:#(\\d{1,18}) )?(?:[^\"]{0,200}? )?tid=(0x\\p{XDigit}{1,16}) ([^\"]*)");
  private static final Pattern OF_ACTUATOR = Pattern.compile("\" - Thread t@(\\d{1,18})\\b.*");
  private static final Pattern ID_BEFORE_NAME = Pattern.compile("#(\\d{1,18}) $");
  private static final Pattern AFTER_ID_AND_NAME =
      Pattern.compile("\"( virtual)?(?: ([A-Z_]+) \\S+)?\\s*");
  private static final Pattern CPU = Pattern.compile("cpu=(\\d{1,12})[.,](\\d\\d)ms");
  private static final Pattern ELAPSED = Pattern.compile("elapsed=(\\d{1,12})[.,](\\d\\d)s");

  final Format format;
  final DumpedThread thread;

  /** What a log has put before it. */
  final String prefix;

  /** What follows the name. */
  private final String details;

  /** The address of the JVM's own record of the thread, in HotSpot's format. */
  String address = "";

  private ThreadHeader(Format format, DumpedThread thread, String prefix, String details) {
    this.format = format;
    this.thread = thread;
    this.prefix = prefix;
    this.details = details;
  }

  /** Null for any other line. The JVM's own threads, which run no Java code, have a negative id. */
  static @Nullable ThreadHeader in(String line) {
    int close = line.lastIndexOf('"');
    if (close < 0) {
      return null;
    }
    // With one quote alone, the name had a line break in it.
    int open = line.indexOf('"') < close ? line.indexOf('"') : -1;
    String prefix = line.substring(0, Math.max(0, open));
    String name = line.substring(open + 1, close);
    String details = line.substring(close).trim();
    Matcher found = OF_HOTSPOT.matcher(details);
    if (found.matches()) {
      ThreadHeader header =
          new ThreadHeader(Format.HOTSPOT, new DumpedThread(idIn(found), name), prefix, details);
      header.address = found.group(2);
      header.thread.cpuNanos = header.hundredths(CPU) * 10_000;
      return header;
    }
    if (found.usePattern(OF_ACTUATOR).matches()) {
      return new ThreadHeader(
          Format.ACTUATOR, new DumpedThread(Long.parseLong(found.group(1)), name), prefix, details);
    }
    Matcher id = ID_BEFORE_NAME.matcher(prefix);
    if (!found.usePattern(AFTER_ID_AND_NAME).matches() || !id.find()) {
      return null;
    }
    DumpedThread thread = new DumpedThread(Long.parseLong(id.group(1)), name);
    thread.virtual = found.group(1) != null;
    thread.setState(found.group(2));
    return new ThreadHeader(Format.DUMP_TO_FILE, thread, prefix.substring(0, id.start()), details);
  }

  /**
   * Before JDK 8 a Java thread has no id here, and differs from the JVM's own by the address of its
   * stack.
   */
  private static long idIn(Matcher hotSpot) {
    if (hotSpot.group(1) != null) {
      return Long.parseLong(hotSpot.group(1));
    }
    return hotSpot.group(3).contains("[0x")
        ? Long.parseUnsignedLong(hotSpot.group(2).substring(2), 16) & Long.MAX_VALUE
        : -1;
  }

  /** Since the thread began. Negative before JDK 11. */
  long elapsedMillis() {
    return hundredths(ELAPSED) * 10;
  }

  /** HotSpot says so of a thread that waits for a class too, and then calls it runnable. */
  boolean isInObjectWait() {
    return details.contains(" in Object.wait()");
  }

  private long hundredths(Pattern figure) {
    Matcher found = figure.matcher(details);
    return found.find() ? Long.parseLong(found.group(1) + found.group(2)) : -1;
  }
}
