package io.poolscope.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of the time that workers spend on tasks. */
public final class TimeShare {
  public final Cause cause;
  public final @Nullable String library;
  public final @Nullable String frame;

  /** From 0 to 1. */
  public final double share;

  /** By entry and peer, most threads first. */
  public final List<BusyThreads> parts;

  /** The parts are all at one place. */
  public TimeShare(List<BusyThreads> parts, double share) {
    Activity first = parts.get(0).activity;
    this.cause = first.cause;
    this.library = first.library;
    this.frame = first.frame;
    this.share = share;
    this.parts = Collections.unmodifiableList(parts);
  }

  public static List<BusyThreads> partsOf(List<TimeShare> time) {
    List<BusyThreads> all = new ArrayList<>();
    time.forEach(share -> all.addAll(share.parts));
    return all;
  }
}
