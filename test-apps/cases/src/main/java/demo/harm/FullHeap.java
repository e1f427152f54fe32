package demo.harm;

import demo.Heap;
import demo.Traffic;
import java.util.ArrayDeque;
import java.util.Deque;

/** Fills the heap with objects that are in use, and can turn them into garbage. */
public final class FullHeap {
  private static final int BLOCK_BYTES = 4096;
  private static final int ARRAY_HEADER_BYTES = 16;
  private static final int BLOCKS_PER_ROW = 64;

  private final Deque<byte[][]> rows = new ArrayDeque<>();

  /** Returns the percentage of the heap's maximum that a collection then leaves in use. */
  public long fillTo(int percent) {
    long max = Runtime.getRuntime().maxMemory();
    long used = new Heap().collect();
    while (used * 100 < max * percent) {
      long missing = max * percent / 100 - used;
      // In steps, since a collector may need more for an object than its size.
      for (long row = 0; row <= missing * 3 / 4 / (BLOCK_BYTES * BLOCKS_PER_ROW); row++) {
        rows.add(new byte[BLOCKS_PER_ROW][BLOCK_BYTES - ARRAY_HEADER_BYTES]);
      }
      used = new Heap().collect();
    }
    return used * 100 / max;
  }

  /** Turns this much into garbage, and collects nothing. */
  public void release(int megabytes) {
    for (int row = 0; row < (megabytes << 20) / (BLOCK_BYTES * BLOCKS_PER_ROW); row++) {
      rows.removeLast();
    }
  }

  /** As a JVM does whose heap has no room left, without the risk of running out. */
  public void keepCollecting() {
    Traffic.every(1, "collecting", System::gc);
  }

  /** Turns all into garbage, and collects nothing. */
  public void drop() {
    rows.clear();
  }

  /** Loading an agent puts its jar on the class path before anything else happens. */
  public boolean hasAgentJar() {
    return ClassLoader.getSystemResource("io/poolscope/launch/Agent.class") != null;
  }
}
