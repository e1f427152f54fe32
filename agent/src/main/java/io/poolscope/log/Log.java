package io.poolscope.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;

/**
 * The agent's lines on stderr. They go to the descriptor, because System.err may be the
 * application's own code. A write can block, so no hook may log.
 */
public final class Log {
  /** What is written, most first. */
  public enum Level {
    DEBUG,
    INFO,
    WARN,
    OFF
  }

  private static final OutputStream STDERR = new FileOutputStream(FileDescriptor.err);
  private static volatile Level threshold = Level.INFO;

  private static volatile boolean asJson;

  private Log() {}

  public static void configure(Level level, boolean json) {
    threshold = level;
    asJson = json;
  }

  public static void debug(String message) {
    write(Level.DEBUG, message);
  }

  public static void debug(String message, Throwable cause) {
    if (threshold == Level.DEBUG) {
      StringWriter stack = new StringWriter();
      cause.printStackTrace(new PrintWriter(stack));
      write(Level.DEBUG, message + "\n" + stack);
    }
  }

  public static void info(String message) {
    write(Level.INFO, message);
  }

  public static void warn(String message) {
    write(Level.WARN, message);
  }

  /** One line with the cause; its stack shows at the debug level. */
  public static void warn(String message, Throwable cause) {
    write(Level.WARN, message + ": " + cause);
    debug(message, cause);
  }

  private static void write(Level level, String message) {
    if (level.compareTo(threshold) < 0) {
      return;
    }
    String entry =
        LogEntry.of(System.currentTimeMillis(), level.name(), message, asJson)
            + System.lineSeparator();
    try {
      STDERR.write(entry.getBytes(UTF_8));
    } catch (IOException stderrIsClosed) {
      // There is nowhere left to say so.
    }
  }
}
