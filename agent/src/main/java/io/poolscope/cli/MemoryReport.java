package io.poolscope.cli;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The figures in what HotSpot prints for VM.version, VM.flags and GC.heap_info, in bytes. */
final class MemoryReport {
  static final long MB = 1 << 20;
  private static final String SIZE = "(\\d+) ?([BKMG]?)";

  /** Shenandoah's default for ShenandoahEvacReserve. */
  private static final int EVACUATION_PERCENT = 5;

  private final String text;

  MemoryReport(String text) {
    this.text = text;
  }

  /** False for a JVM or a collector that prints something else. */
  boolean isComplete() {
    return maxHeap() > 0 && usedHeap() > 0;
  }

  long maxHeap() {
    return first("-XX:MaxHeapSize=" + SIZE);
  }

  /** With the garbage. */
  long usedHeap() {
    if (isOn("UseShenandoahGC")) {
      return first("committed, " + SIZE + " used");
    }
    if (isOn("UseZGC")) {
      return first("ZHeap +used " + SIZE);
    }
    long used = 0;
    for (Matcher generation = matcher(" total .*, used " + SIZE); generation.find(); ) {
      used += bytes(generation);
    }
    return used;
  }

  /** What new objects can have, once the heap has grown to its maximum. */
  long freeHeap() {
    return Math.max(0, maxHeap() - usedHeap() - collectorsReserve());
  }

  /** The part that is not in use and that the application cannot have either. */
  private long collectorsReserve() {
    if (isOn("UseShenandoahGC")) {
      long percent = first("-XX:ShenandoahEvacReserve=" + SIZE);
      return maxHeap() / 100 * (percent > 0 ? percent : EVACUATION_PERCENT);
    }
    if (isOn("UseZGC")) {
      // The first array over 256 KB takes a whole medium page, and opening a jar makes one. Up to
      // JDK 15 the collector keeps another such page for itself.
      long page = release() < 14 ? 32 * MB : Math.min(32 * MB, Long.highestOneBit(maxHeap() / 32));
      return release() < 16 ? 4 * MB + 2 * page : Math.max(4 * MB, page);
    }
    if (isOn("UseG1GC")) {
      // New objects need a whole region, and so do those that survive.
      return 2 * first("region size " + SIZE);
    }
    // Only Serial and CMS, and not for ever, allocate in a survivor space when all else is full.
    boolean usesFromSpace = !text.contains("PSYoungGen") && release() <= 21;
    return unusedPart("to") + (usesFromSpace ? 0 : unusedPart("from"));
  }

  private long unusedPart(String survivor) {
    Matcher space = matcher(survivor + " +space " + SIZE + ", +(\\d+)% used");
    return space.find() ? bytes(space) * (100 - Integer.parseInt(space.group(3))) / 100 : 0;
  }

  /** Zero if there is no limit. */
  long maxMetaspace() {
    return first("-XX:MaxMetaspaceSize=" + SIZE);
  }

  /** Zero if it is not given: GC.heap_info no longer has it on JDK 25, and VM.metaspace does. */
  long committedMetaspace() {
    return first("Metaspace +used .*?committed " + SIZE);
  }

  boolean neverCollects() {
    return isOn("UseEpsilonGC");
  }

  /** Whether GC.run would do nothing, or leave the old generation's garbage where it is. */
  boolean ignoresExplicitCollections() {
    return (isOn("DisableExplicitGC") || isOn("ExplicitGCInvokesConcurrent"))
        && !isOn("UseZGC")
        && !isOn("UseShenandoahGC");
  }

  private boolean isOn(String flag) {
    return matcher("-XX:\\+" + flag + "\\b").find();
  }

  private long release() {
    return first("(?m)^JDK " + SIZE);
  }

  private long first(String regex) {
    Matcher figure = matcher(regex);
    return figure.find() ? bytes(figure) : 0;
  }

  private Matcher matcher(String regex) {
    return Pattern.compile(regex).matcher(text);
  }

  private static long bytes(Matcher size) {
    // A flag that means "no limit" can be as high as 2^64 - 1.
    return (long)
        (Double.parseDouble(size.group(1)) * Math.pow(1024, "BKMG".indexOf(size.group(2))));
  }
}
