package demo;

/** The garbage collector, as a case of its own and for other cases. */
public final class Heap {
  /** Collects, and returns the bytes that are still in use. */
  public long collect() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
