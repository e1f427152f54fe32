package io.poolscope.it.harness.table;

/**
 * A set of cases that cannot disturb each other, and how many of them go into one JVM. That JVM has
 * the libraries of them all, so cases whose libraries clash need different sets.
 */
public record Sharing(String name, int perJvm) {
  /** Loads that mostly wait. The agent reads only so many stacks in a tick, which limits them. */
  public static final Sharing WAITING = new Sharing("waiting", 12);

  /** For a case that fills the CPU or the heap, or is about the whole JVM. */
  public static final Sharing ALONE = new Sharing("alone", 1);
}
