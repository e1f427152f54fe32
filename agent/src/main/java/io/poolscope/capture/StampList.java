package io.poolscope.capture;

import java.util.Iterator;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/**
 * Stamps in the order of their submission. Nothing here walks the whole list: only the thread that
 * has won a stamp unlinks it, and so it is found near the end where that thread saw it.
 */
public final class StampList implements Iterable<Stamp> {
  /** How far from an end a task is looked for. */
  static final int REACH = 128;

  private final ConcurrentLinkedDeque<Stamp> stamps = new ConcurrentLinkedDeque<>();

  void add(Stamp stamp) {
    stamps.add(stamp);
  }

  @Nullable Stamp first() {
    return stamps.peekFirst();
  }

  /** For a stamp near the head. Of two threads, only one gets true. */
  boolean takeOld(Stamp stamp) {
    boolean won = stamp.take();
    if (won) {
      stamps.removeFirstOccurrence(stamp);
    }
    return won;
  }

  /** For a stamp near the tail. */
  boolean takeNew(Stamp stamp) {
    boolean won = stamp.take();
    if (won) {
      stamps.removeLastOccurrence(stamp);
    }
    return won;
  }

  /** The task's oldest stamp, if it is near either end. */
  @Nullable Stamp takeOf(Object task) {
    Iterator<Stamp> oldest = stamps.iterator();
    for (int i = 0; i < REACH && oldest.hasNext(); i++) {
      Stamp stamp = oldest.next();
      if (stamp.get() == task && takeOld(stamp)) {
        return stamp;
      }
    }
    Iterator<Stamp> newest = oldest.hasNext() ? stamps.descendingIterator() : oldest;
    for (int i = 0; i < REACH && newest.hasNext(); i++) {
      Stamp stamp = newest.next();
      if (stamp.get() == task && takeNew(stamp)) {
        return stamp;
      }
    }
    return null;
  }

  /** For the collector. */
  public void dropOlderThan(long nanos) {
    for (Stamp stamp = first(); stamp != null && stamp.nanos - nanos < 0; stamp = first()) {
      boolean unused = stamp.take();
      stamps.removeFirstOccurrence(stamp);
    }
  }

  @Override
  public Iterator<Stamp> iterator() {
    return stamps.iterator();
  }
}
