package io.poolscope.dump;

import java.time.DateTimeException;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** All threads of a JVM at one moment. */
public final class Dump {
  /**
   * The ways in which a dump tells its time, best first. Times on different clocks cannot be
   * compared.
   */
  public enum Clock {
    UPTIME,
    UTC,
    LOCAL
  }

  /** The file that it is in. */
  public final String source;

  /** By id. */
  public final Map<Long, DumpedThread> threads = new LinkedHashMap<>();

  public final Map<Clock, Long> millis = new EnumMap<>(Clock.class);

  /** What stays the same in every dump of one JVM, by its kind, such as "pid". */
  public final Map<String, String> identity = new HashMap<>();

  /** The CPU time of the JVM's own threads, such as the collector's, by name. */
  public final Map<String, Long> cpuNanosOfVm = new HashMap<>();

  /** Neither its start nor its end is missing. */
  public boolean isWhole;

  public boolean listsVirtualThreads;

  /** It tells who holds a ReentrantLock and its like, as jstack does with -l. */
  public boolean listsOwnedLocks;

  Dump(String source) {
    this.source = source;
  }

  void setTime(Clock clock, String text) {
    try {
      Instant time =
          clock == Clock.UTC ? Instant.parse(text) : Instant.parse(text.replace(' ', 'T') + "Z");
      millis.put(clock, time.toEpochMilli());
    } catch (DateTimeException | ArithmeticException ignored) {
      // It is then ordered as it was given.
    }
  }
}
