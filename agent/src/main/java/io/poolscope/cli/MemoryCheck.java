package io.poolscope.cli;

import static io.poolscope.cli.MemoryReport.MB;

import java.io.IOException;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a JVM that has no room for the agent, where any thread could be the one to run out of
 * memory. What is in use includes garbage, so one reading with room proves that there is room, and
 * only a reading after a collection proves that there is none.
 */
final class MemoryCheck {
  /** Several times what the agent keeps, since a collector needs room to work in. */
  private static final long HEAP_NEEDED = 12 * MB;

  private static final long METASPACE_NEEDED = 16 * MB;

  /** With less than 2% free, collectors give up however many megabytes that is. */
  private static final int OVERHEAD_LIMIT_DIVISOR = 50;

  private static final int READINGS = 5;
  private static final int MILLIS_BETWEEN_READINGS = 20;
  private static final String HEAP_INFO = "GC.heap_info";

  private final long pid;
  private final DiagnosticCommands jvm;
  private final String settings;

  private MemoryCheck(long pid, DiagnosticCommands jvm) throws IOException {
    this.pid = pid;
    this.jvm = jvm;
    settings = jvm.run("VM.version", "VM.flags");
  }

  static void requireRoom(long pid, Consumer<String> warnings)
      throws IOException, InterruptedException {
    try (DiagnosticCommands jvm = DiagnosticCommands.of(pid)) {
      new MemoryCheck(pid, jvm).requireRoom(warnings);
    }
  }

  private void requireRoom(Consumer<String> warnings) throws IOException, InterruptedException {
    MemoryReport first = read(HEAP_INFO);
    if (first.neverCollects()) {
      throw new NoRoom(
          "JVM "
              + pid
              + " runs with -XX:+UseEpsilonGC, which frees nothing, so the agent would use up its heap."
              + " Nothing was loaded. Restart it with another collector.");
    }
    if (!first.isComplete()) {
      warnings.accept(
          "The free heap of JVM "
              + pid
              + " cannot be read, so it is not checked. The agent needs "
              + megabytes(HEAP_NEEDED)
              + ".");
      return;
    }
    if (showsRoom(first)) {
      return;
    }
    // A histogram begins with a full collection that no flag turns off. The reading comes in the
    // same request, before a busy JVM has filled the space again.
    String collect = first.ignoresExplicitCollections() ? "GC.class_histogram" : "GC.run";
    MemoryReport collected = read(collect, HEAP_INFO);
    if (!showsRoom(collected)) {
      throw new NoRoom(
          "JVM "
              + pid
              + " has too little "
              + shortage(collected)
              + " Nothing was loaded. Try again when it has more free, or restart it with a higher limit.");
    }
  }

  /** A busy JVM soon collects by itself, so this looks a few times. */
  private boolean showsRoom(MemoryReport first) throws IOException, InterruptedException {
    MemoryReport latest = first;
    for (int reading = 1; reading < READINGS && shortage(latest) != null; reading++) {
      Thread.sleep(MILLIS_BETWEEN_READINGS);
      latest = read(HEAP_INFO);
    }
    return shortage(latest) == null;
  }

  private MemoryReport read(String... commands) throws IOException {
    String text = settings + "\n" + jvm.run(commands);
    MemoryReport report = new MemoryReport(text);
    return report.maxMetaspace() > 0 && report.committedMetaspace() == 0
        ? new MemoryReport(text + "\n" + jvm.run("VM.metaspace basic"))
        : report;
  }

  /** Null if the agent fits. */
  static @Nullable String shortage(MemoryReport report) {
    long heapNeeded = Math.max(HEAP_NEEDED, report.maxHeap() / OVERHEAD_LIMIT_DIVISOR);
    if (report.freeHeap() < heapNeeded) {
      return "heap for the agent: after a collection "
          + megabytes(report.usedHeap())
          + " of "
          + megabytes(report.maxHeap())
          + " (-Xmx) are in use and "
          + megabytes(report.freeHeap())
          + " can be allocated, where an attach needs "
          + megabytes(heapNeeded)
          + ".";
    }
    if (report.maxMetaspace() > 0
        && report.maxMetaspace() - report.committedMetaspace() < METASPACE_NEEDED) {
      return "metaspace for the agent: after a collection "
          + megabytes(report.committedMetaspace())
          + " of "
          + megabytes(report.maxMetaspace())
          + " (-XX:MaxMetaspaceSize) are in use, and an attach needs "
          + megabytes(METASPACE_NEEDED)
          + ".";
    }
    return null;
  }

  /** Rounded down, so that too little never reads as enough. */
  private static String megabytes(long bytes) {
    return String.format(Locale.ROOT, "%.1f MB", Math.floor(bytes * 10.0 / MB) / 10);
  }
}
