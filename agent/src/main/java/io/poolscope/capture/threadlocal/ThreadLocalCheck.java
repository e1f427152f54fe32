package io.poolscope.capture.threadlocal;

import io.poolscope.model.PoolOrigin;
import io.poolscope.task.TaskType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The ThreadLocals that one worker's current task has touched. Only that worker uses it. */
public final class ThreadLocalCheck {
  private static final int MAX_KEYS = 64;

  /**
   * Gets, and sets, that are looked at in one run. After that a use costs what it does unwatched.
   */
  private static final int MAX_USES = 2048;

  private static final int MAX_TRACES_PER_KEY = 4;

  /**
   * Libraries' caches are large and touched by every request, and a look at one takes microseconds.
   */
  private static final int SETTLED_EVERY = 31;

  private final Leftovers leftovers;
  private final ValueSummary summary = new ValueSummary();

  // The hashes stand apart, so that a search reads one line of memory.
  private int[] hashes = {};
  private ThreadLocalAccess[] touches = {};

  private int runs;
  private int touched;
  private int gets;
  private int sets;

  /** Looking at a value can load a class, and that can use a ThreadLocal. */
  private boolean looking;

  public ThreadLocalCheck(Leftovers leftovers) {
    this.leftovers = leftovers;
  }

  public boolean hasTouched() {
    return gets + sets > 0;
  }

  public boolean wants(boolean isSet) {
    return (isSet ? sets : gets) < MAX_USES;
  }

  /** Before the get or set takes effect. */
  public void touch(Object threadLocal, int hash, boolean isSet, TaskType type) {
    if (looking) {
      return;
    }
    looking = true;
    try {
      gets += isSet ? 0 : 1;
      sets += isSet ? 1 : 0;
      ThreadLocalAccess access = find(hash);
      access = access != null ? access : firstTouch(threadLocal, hash, isSet);
      if (access != null && access.key != null) {
        access.sets += isSet ? 1 : 0;
        trace(access, access.key, isSet, type);
      }
    } finally {
      looking = false;
    }
  }

  /** An initial value is the ThreadLocal's own doing, not the task's. */
  public void initialized(Object threadLocal, int hash) {
    ThreadLocalAccess access = looking ? null : find(hash);
    if (access != null && access.key != null) {
      looking = true;
      try {
        Object value = ThreadLocalMaps.valueOf(threadLocal, hash);
        access.remember(value, summary);
        access.initialized = true;
      } finally {
        looking = false;
      }
    }
  }

  public void endRun(PoolOrigin origin, TaskType type) {
    int count = touched;
    runs++;
    touched = 0;
    gets = 0;
    sets = 0;
    for (int i = 0; i < count; i++) {
      ThreadLocalAccess access = touches[i];
      WatchedThreadLocal key = access.key;
      Object threadLocal = key == null ? null : key.get();
      Object value = threadLocal == null ? null : ThreadLocalMaps.valueOf(threadLocal, hashes[i]);
      if (key != null && value != null) {
        summary.lookAt(value);
        if (summary.kind != ValueKind.NOTHING) {
          leftovers.noteLeft(key, access, value, summary, origin, type);
        }
      }
    }
  }

  private @Nullable ThreadLocalAccess find(int hash) {
    for (int i = 0; i < touched; i++) {
      if (hashes[i] == hash) {
        return touches[i];
      }
    }
    return null;
  }

  private @Nullable ThreadLocalAccess firstTouch(Object threadLocal, int hash, boolean isSet) {
    if (touched == MAX_KEYS) {
      return null;
    }
    if (touched == touches.length) {
      ThreadLocalAccess[] more = Arrays.copyOf(touches, touched + 1);
      more[touched] = new ThreadLocalAccess();
      hashes = Arrays.copyOf(hashes, touched + 1);
      touches = more;
    }
    hashes[touched] = hash;
    ThreadLocalAccess access = touches[touched++];
    WatchedThreadLocal key = leftovers.keyOf(threadLocal, hash);
    access.key = key != null && key.settled && runs % SETTLED_EVERY != 0 ? null : key;
    access.sets = 0;
    access.traces = 0;
    access.use = null;
    access.initialized = false;
    access.readFirst = !isSet;
    if (access.key != null) {
      access.remember(ThreadLocalMaps.valueOf(threadLocal, hash), summary);
    }
    return access;
  }

  private void trace(
      ThreadLocalAccess access, WatchedThreadLocal key, boolean isSet, TaskType type) {
    boolean first = key.wantsFirstTrace(type, isSet);
    if ((first || key.hunting)
        && access.traces < MAX_TRACES_PER_KEY
        && (first || key.wantsHuntingTrace())
        && leftovers.mayTrace()) {
      AccessSite use = new AccessSite(isSet);
      access.traces++;
      if (first) {
        key.noteFirstTrace(type, isSet);
      }
      if (key.usedBy.isEmpty()) {
        key.usedBy = use.classes;
      }
      if (isSet && access.sets == 1 && use.site != null) {
        key.noteSet(type, use.site);
      }
      if (access.use == null || use.writes || !access.use.writes) {
        access.use = use;
      }
    } else if (isSet) {
      // Whatever was traced earlier in this run has been overwritten.
      access.use = null;
    }
  }
}
