package io.poolscope.dump;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread as one dump has it. */
public final class DumpedThread {
  static final StackTraceElement[] NO_FRAMES = {};

  public final long id;
  public final String name;

  /** Null in a format that leaves it out. */
  public Thread.@Nullable State state;

  public boolean virtual;

  /** Top first. Threads with equal stacks share one array. */
  public StackTraceElement[] stack = NO_FRAMES;

  /** Negative where it is unknown. */
  public long cpuNanos = -1;

  /** How often it has begun to wait or was blocked. Negative where it is unknown. */
  public long waits = -1;

  /** The class and identity of the monitor that it is blocked on, or of what it is parked on. */
  public @Nullable String awaited;

  /** Negative unless the dump names the owner of that. */
  public long ownerId = -1;

  /** The monitors and locks that it holds. */
  public List<String> held = Collections.emptyList();

  /** It needs a class that another thread is initializing. */
  public boolean awaitsClass;

  private @Nullable String released;

  DumpedThread(long id, String name) {
    this.id = id;
    this.name = name;
  }

  void setState(@Nullable Object word) {
    for (Thread.State each : Thread.State.values()) {
      state = each.name().equals(word) ? each : state;
    }
  }

  /** A dump goes on listing the monitor as locked, though wait has let go of it. */
  void release(@Nullable String monitor) {
    released = monitor;
  }

  void hold(@Nullable String lock) {
    if (lock != null && !lock.equals(released)) {
      held = held.isEmpty() ? new ArrayList<>(2) : held;
      held.add(lock);
    }
  }
}
