package io.poolscope.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A place at which work enters the application's code, and its part of that work. */
public final class EntryShare {
  private static final int MOST = 10;

  public final String frame;
  public final double share;

  private EntryShare(String frame, double share) {
    this.frame = frame;
    this.share = share;
  }

  /** The largest, largest first. Threads with no entry count in the whole. */
  public static List<EntryShare> of(List<BusyThreads> all) {
    Map<String, Double> threads = new TreeMap<>();
    for (BusyThreads each : all) {
      if (each.activity.path.entry != null && each.threads > 0) {
        threads.merge(each.activity.path.entry, each.threads, Double::sum);
      }
    }
    double total = BusyThreads.count(all);
    List<EntryShare> entries = new ArrayList<>();
    threads.forEach((frame, count) -> entries.add(new EntryShare(frame, count / total)));
    entries.sort(Comparator.comparingDouble(entry -> -entry.share));
    return entries.subList(0, Math.min(MOST, entries.size()));
  }
}
