package io.poolscope.stacks;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads threads and CPU time. The defaults are what a runtime without java.management offers. */
interface ThreadProbe {
  static ThreadProbe best() {
    try {
      return new ManagementProbe();
    } catch (LinkageError | SecurityException unavailable) {
      return new ThreadProbe() {};
    }
  }

  /** Stops the JVM once. Leaves out the threads that it cannot read, such as virtual ones. */
  default Map<Long, ThreadDump> dump(Collection<Long> threadIds) {
    return Collections.emptyMap();
  }

  /** Those that run Java code or wait for a core to do so. It stops nothing. */
  default Set<Long> computing(Collection<Long> threadIds) {
    return Collections.emptySet();
  }

  /** Stops nothing. Negative where it is unknown. */
  default long cpuNanos(long threadId) {
    return -1;
  }

  /**
   * Stops the JVM once. Those in a cycle of monitors and locks, and some that wait for such a
   * cycle.
   */
  default List<Long> deadlocked() {
    return Collections.emptyList();
  }

  /** A sentence, or nothing where all can be read. */
  default String blindSpot() {
    return "java.management is missing or denied, so there are no lock holders, deadlocks or CPU times, and a"
        + " cause is judged by the stack alone.";
  }
}
