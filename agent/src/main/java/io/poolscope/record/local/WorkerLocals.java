package io.poolscope.record.local;

import io.poolscope.pool.Origin;
import io.poolscope.pool.TaskType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The ThreadLocals that one worker's current task has touched. Only that worker uses it. */
public final class WorkerLocals {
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

  private final Sightings sightings;
  private final Contents contents = new Contents();

  // The hashes stand apart, so that a search reads one line of memory.
  private int[] hashes = {};
  private Touch[] touches = {};
  private TaskType type = TaskType.OTHER;
  private int runs;
  private int touched;
  private int gets;
  private int sets;

  /** Looking at a value can load a class, and that can use a ThreadLocal. */
  private boolean looking;

  public WorkerLocals(Sightings sightings) {
    this.sightings = sightings;
  }

  public void beginRun(TaskType running) {
    type = running;
  }

  public boolean wants(boolean isSet) {
    return (isSet ? sets : gets) < MAX_USES;
  }

  /** Before the get or set takes effect. */
  public void touch(Object threadLocal, int hash, boolean isSet) {
    if (looking) {
      return;
    }
    looking = true;
    try {
      gets += isSet ? 0 : 1;
      sets += isSet ? 1 : 0;
      Touch touch = find(hash);
      touch = touch != null ? touch : firstTouch(threadLocal, hash, isSet);
      if (touch != null && touch.key != null) {
        touch.sets += isSet ? 1 : 0;
        trace(touch, touch.key, isSet);
      }
    } finally {
      looking = false;
    }
  }

  /** An initial value is the ThreadLocal's own doing, not the task's. */
  public void initialized(Object threadLocal, int hash) {
    Touch touch = looking ? null : find(hash);
    if (touch != null && touch.key != null) {
      looking = true;
      try {
        Object value = Slots.valueOf(threadLocal, hash);
        touch.remember(value, contents);
        touch.initialized = true;
      } finally {
        looking = false;
      }
    }
  }

  public void endRun(Origin origin) {
    int count = touched;
    runs++;
    touched = 0;
    gets = 0;
    sets = 0;
    for (int i = 0; i < count; i++) {
      Touch touch = touches[i];
      Key key = touch.key;
      Object threadLocal = key == null ? null : key.get();
      Object value = threadLocal == null ? null : Slots.valueOf(threadLocal, hashes[i]);
      if (key != null && value != null) {
        contents.lookAt(value);
        if (contents.nature != Nature.NOTHING) {
          sightings.noteLeft(key, touch, value, contents, origin, type);
        }
      }
    }
  }

  private @Nullable Touch find(int hash) {
    for (int i = 0; i < touched; i++) {
      if (hashes[i] == hash) {
        return touches[i];
      }
    }
    return null;
  }

  private @Nullable Touch firstTouch(Object threadLocal, int hash, boolean isSet) {
    if (touched == MAX_KEYS) {
      return null;
    }
    if (touched == touches.length) {
      Touch[] more = Arrays.copyOf(touches, touched + 1);
      more[touched] = new Touch();
      hashes = Arrays.copyOf(hashes, touched + 1);
      touches = more;
    }
    hashes[touched] = hash;
    Touch touch = touches[touched++];
    Key key = sightings.keyOf(threadLocal, hash);
    touch.key = key != null && key.settled && runs % SETTLED_EVERY != 0 ? null : key;
    touch.sets = 0;
    touch.traces = 0;
    touch.use = null;
    touch.initialized = false;
    touch.readFirst = !isSet;
    if (touch.key != null) {
      touch.remember(Slots.valueOf(threadLocal, hash), contents);
    }
    return touch;
  }

  private void trace(Touch touch, Key key, boolean isSet) {
    boolean first = key.wantsFirstTrace(type, isSet);
    if ((first || key.hunting)
        && touch.traces < MAX_TRACES_PER_KEY
        && (first || key.wantsHuntingTrace())
        && sightings.mayTrace()) {
      Use use = new Use(isSet);
      touch.traces++;
      if (first) {
        key.noteFirstTrace(type, isSet);
      }
      if (key.usedBy.isEmpty()) {
        key.usedBy = use.classes;
      }
      if (isSet && touch.sets == 1 && use.site != null) {
        key.noteSet(type, use.site);
      }
      if (touch.use == null || use.writes || !touch.use.writes) {
        touch.use = use;
      }
    } else if (isSet) {
      // Whatever was traced earlier in this run has been overwritten.
      touch.use = null;
    }
  }
}
