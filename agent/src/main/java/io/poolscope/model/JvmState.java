package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What holds all of a JVM's threads up at once. A share is from 0 to 1, and null where it is
 * unknown.
 */
public final class JvmState {
  /** The reserved name in a finding about the whole JVM. */
  public static final String NAME = "~jvm";

  public static final JvmState UNKNOWN =
      new JvmState(null, null, null, null, null, Collections.emptyList());

  /** The time that the JVM lost between two readings. */
  public static final class Pause {
    /** How long ago the later reading was. */
    public final long agoMillis;

    public final long gcMillis;
    public final long stallMillis;

    public Pause(long agoMillis, long gcMillis, long stallMillis) {
      this.agoMillis = agoMillis;
      this.gcMillis = gcMillis;
      this.stallMillis = stallMillis;
    }
  }

  /** Of the last 10 s, in the collector's pauses. */
  public final @Nullable Double gcShare;

  /** Of the last minute, in which the process stood still for another reason. A lower bound. */
  public final @Nullable Double stallShare;

  /** Of the last 10 s, in periods in which the container ran out of its quota. */
  public final @Nullable Double throttledShare;

  public final @Nullable CpuUse cpu;

  /** The most threads that the container or the user may have. */
  public final @Nullable Long threadLimit;

  /** Of the last minutes, oldest first. */
  public final List<Pause> pauses;

  public JvmState(
      @Nullable Double gcShare,
      @Nullable Double stallShare,
      @Nullable Double throttledShare,
      @Nullable CpuUse cpu,
      @Nullable Long threadLimit,
      List<Pause> pauses) {
    this.gcShare = gcShare;
    this.stallShare = stallShare;
    this.throttledShare = throttledShare;
    this.cpu = cpu;
    this.threadLimit = threadLimit;
    this.pauses = Collections.unmodifiableList(pauses);
  }

  /** How much of the time that has just passed the application could run in. */
  public long runnableMillisOf(long lastMillis) {
    long lost = 0;
    for (Pause pause : pauses) {
      lost +=
          Math.max(0, Math.min(pause.gcMillis + pause.stallMillis, lastMillis - pause.agoMillis));
    }
    return Math.max(0, lastMillis - lost);
  }
}
