package demo.harm;

import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Decides which allocations fail. It must be on the boot class path, for the hooks to see it, and
 * so is one class with no nested ones.
 */
public final class AllocationFaults {
  private static final int PLACES = 1 << 16;

  /** A place's nth allocation fails with a chance of one in n plus this. */
  private static final int FIRST_ODDS = 4;

  private static final AtomicIntegerArray VISITS = new AtomicIntegerArray(PLACES);

  // Guarded by itself.
  private static final Map<String, Integer> THROWN = new TreeMap<>();

  private static volatile long seed;
  private static volatile boolean on;

  public void switchOn(long newSeed) {
    seed = newSeed;
    on = true;
  }

  public void switchOff() {
    on = false;
  }

  /** Where errors were thrown and how often, each after "collector", "agent" or "hook". */
  public String thrown() {
    synchronized (THROWN) {
      return THROWN.toString();
    }
  }

  /**
   * The chance falls with each visit. An even one would spare the rare places, and end every tick
   * in its first busy loop. Which visits of a place fail follows from the seed alone.
   */
  public static void allocating(int place) {
    if (!on) {
      return;
    }
    int visit = VISITS.incrementAndGet(Math.floorMod(place, PLACES));
    long key = new SplittableRandom(seed).nextLong() + ((long) place << 32) + visit;
    if (new SplittableRandom(key).nextInt(FIRST_ODDS + visit) == 0) {
      fail();
    }
  }

  private static void fail() {
    OutOfMemoryError error = new OutOfMemoryError("injected");
    StackTraceElement[] stack = error.getStackTrace();
    for (StackTraceElement frame : stack) {
      // A class whose initializer has failed is lost for good, whatever the agent does.
      if (frame.getMethodName().equals("<clinit>")) {
        return;
      }
    }
    String place = role() + " " + stack[2].getFileName() + ":" + stack[2].getLineNumber();
    synchronized (THROWN) {
      THROWN.put(place, THROWN.getOrDefault(place, 0) + 1);
    }
    throw error;
  }

  private static String role() {
    String thread = Thread.currentThread().getName();
    if (thread.equals("poolscope-collector")) {
      return "collector";
    }
    return thread.startsWith("poolscope-") ? "agent" : "hook";
  }
}
