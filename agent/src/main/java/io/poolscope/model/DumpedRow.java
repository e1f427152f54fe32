package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/** A pool or thread group, as thread dumps show it. */
public final class DumpedRow {
  /** What its threads' outermost frames say that it is. */
  public enum Sort {
    POOL,
    /** The workers of so many pools with names alike that they are told as one. */
    MANY_POOLS,
    EVENT_LOOPS,
    /** Its threads at work are the virtual threads that are pinned. */
    CARRIERS,
    GROUP
  }

  /** Its threads in one dump. Only the code that reads the dump writes these. */
  public static final class Count {
    public int size;

    /** Workers that have no task. */
    public int spare;

    /** Those that may be in a task. */
    public int atWork;

    /** Those that are in a task, and not on the CPU. */
    public int waiting;

    /** Those that wait for a lock or a connection. */
    public int contending;

    /** Those that were not in the dump before. */
    public int added;

    /** Of those at work: not seen to have moved since the dump before, and proven not to have. */
    public int unmoved;

    public int still;
  }

  public final Sort sort;

  /** Its places are those of the last dump, and its time is over all. */
  public final ThreadGroupSnapshot group;

  /** One for each dump, oldest first. */
  public final List<Count> counts;

  /** Where threads at work were not seen to move, or all of them are if there is one dump. */
  public final List<ThreadPlace> unmoved;

  public DumpedRow(
      Sort sort, ThreadGroupSnapshot group, List<Count> counts, List<ThreadPlace> unmoved) {
    this.sort = sort;
    this.group = group;
    this.counts = Collections.unmodifiableList(counts);
    this.unmoved = Collections.unmodifiableList(unmoved);
  }

  public Count last() {
    return counts.get(counts.size() - 1);
  }

  /** In how many of the last dumps this was so without a break. */
  public int lately(Predicate<Count> test) {
    int dumps = 0;
    while (dumps < counts.size() && test.test(counts.get(counts.size() - 1 - dumps))) {
      dumps++;
    }
    return dumps;
  }

  public int dumpsWith(Predicate<Count> test) {
    return (int) counts.stream().filter(test).count();
  }
}
