package io.poolscope.capture.threadlocal;

import io.poolscope.bootstrap.ThreadLocalHooks;
import io.poolscope.model.PoolOrigin;
import io.poolscope.task.TaskType;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The ThreadLocals that one worker's current task has touched. Only that worker uses it. */
public final class ThreadLocalCheck {
  private static final int MAX_KEYS = 512;

  /** What a worker keeps room for between two runs. */
  private static final int USUAL_KEYS = 64;

  /**
   * Past this many gets and sets in one run, a use costs what it does unwatched, and the thread's
   * whole map is compared instead.
   */
  private static final int MAX_USES = 2048;

  private static final int MAX_TRACES_PER_KEY = 4;

  /**
   * Libraries' caches are large and read by every request, and a look at one takes microseconds.
   */
  private static final int ROUTINE_EVERY = 31;

  private final Leftovers leftovers;
  private final ValueSummary summary = new ValueSummary();

  // The hashes stand apart, so that a search reads one line of memory.
  private int[] hashes = {};
  private ThreadLocalAccess[] touches = {};
  private int runs;
  private int touched;
  private int uses;
  private boolean overflowed;

  /** Looking at a value can load a class, and that can use a ThreadLocal. */
  private boolean looking;

  public ThreadLocalCheck(Leftovers leftovers) {
    this.leftovers = leftovers;
  }

  /** Returns whether this run wants the routine gets too. */
  public boolean beginRun() {
    return ++runs % ROUTINE_EVERY == 0;
  }

  public boolean hasTouched() {
    return touched > 0 || uses > 0;
  }

  /** Before the get or set takes effect. Returns whether later ones are wanted. */
  public boolean touch(Object threadLocal, int hash, boolean isSet, TaskType type) {
    if (looking || uses >= MAX_USES) {
      return uses < MAX_USES;
    }
    looking = true;
    try {
      ThreadLocalAccess access = find(hash);
      boolean isFirst = access == null;
      access = isFirst ? add(threadLocal, hash, isSet) : access;
      if (access != null && access.threadLocal != null) {
        access.sets += isSet ? 1 : 0;
        trace(access, isSet, type);
        if (isFirst) {
          access.remember(ThreadLocalMaps.valueOf(threadLocal, hash), summary);
        }
      }
    } finally {
      looking = false;
    }
    return countUses(1);
  }

  /** Returns whether later ones are wanted. */
  public boolean countUses(int more) {
    if (!looking && uses < MAX_USES && (uses += more) >= MAX_USES) {
      looking = true;
      try {
        addWholeMap(true);
      } finally {
        looking = false;
      }
    }
    return uses < MAX_USES;
  }

  public void initialized(Object threadLocal, int hash, TaskType type) {
    if (looking) {
      return;
    }
    looking = true;
    try {
      ThreadLocalAccess access = find(hash);
      if (access == null && (access = add(threadLocal, hash, false)) != null) {
        trace(access, false, type);
      }
      if (access != null && access.threadLocal != null) {
        access.remember(ThreadLocalMaps.valueOf(threadLocal, hash), summary);
        access.initialized = true;
      }
    } finally {
      looking = false;
    }
  }

  public void endRun(PoolOrigin origin, TaskType type, @Nullable String test) {
    boolean missedUses = uses >= MAX_USES;
    try {
      if (missedUses) {
        addWholeMap(false);
      }
      for (int i = 0; i < touched; i++) {
        end(touches[i], hashes[i], missedUses, origin, type, test);
      }
      if (overflowed) {
        leftovers.countUncheckedRun();
      }
    } finally {
      for (int i = 0; i < touched; i++) {
        touches[i].threadLocal = null;
      }
      touched = 0;
      uses = 0;
      overflowed = false;
    }
    if (touches.length > USUAL_KEYS) {
      touches = Arrays.copyOf(touches, USUAL_KEYS);
      hashes = Arrays.copyOf(hashes, USUAL_KEYS);
    }
  }

  private void end(
      ThreadLocalAccess access,
      int hash,
      boolean missedUses,
      PoolOrigin origin,
      TaskType type,
      @Nullable String test) {
    Object threadLocal = access.threadLocal;
    if (threadLocal == null) {
      return;
    }
    Object value = ThreadLocalMaps.valueOf(threadLocal, hash);
    summary.lookAt(value);
    if (missedUses
        && access.sets == 0
        && (summary.identity() != access.identity || summary.kind == ValueKind.IDENTITY)
        && summary.fingerprint != access.fingerprint) {
      access.sets = 1;
    }
    leftovers.noteEnd(threadLocal, access, value, summary, origin, type, test);
  }

  /**
   * First with the values as they are, and at the end of the run for those that have appeared
   * since.
   */
  private void addWholeMap(boolean withValues) {
    BiConsumer<Object, Object> addIfAbsent =
        new BiConsumer<Object, Object>() {
          @Override
          public void accept(Object threadLocal, Object value) {
            int hash = ThreadLocalMaps.hashOf(threadLocal);
            ThreadLocalAccess access =
                find(hash) == null ? add(threadLocal, hash, !withValues) : null;
            if (access != null) {
              access.sets = withValues ? 0 : 1;
              access.readFirst = false;
              access.remember(withValues ? value : null, summary);
            }
          }
        };
    ThreadLocalMaps.forEach(Thread.currentThread(), false, addIfAbsent);
    ThreadLocalMaps.forEach(Thread.currentThread(), true, addIfAbsent);
  }

  private @Nullable ThreadLocalAccess find(int hash) {
    for (int i = 0; i < touched; i++) {
      if (hashes[i] == hash) {
        return touches[i];
      }
    }
    return null;
  }

  private @Nullable ThreadLocalAccess add(Object threadLocal, int hash, boolean isSet) {
    if (touched == MAX_KEYS) {
      overflowed = true;
      return null;
    }
    if (touched == touches.length) {
      ThreadLocalAccess[] more =
          Arrays.copyOf(touches, touched < USUAL_KEYS ? touched + 1 : MAX_KEYS);
      for (int i = touched; i < more.length; i++) {
        more[i] = new ThreadLocalAccess();
      }
      hashes = Arrays.copyOf(hashes, more.length);
      touches = more;
    }
    ThreadLocalAccess access = touches[touched];
    WatchedThreadLocal key = leftovers.keys.of(threadLocal, hash, Room.FOR_CACHES);
    access.begin(threadLocal, key, isSet);
    if (key == null && !WatchedThreadLocals.isWatched(threadLocal)) {
      access.threadLocal = null;
      ThreadLocalHooks.setRoutine(hash, true);
    }
    hashes[touched++] = hash;
    return access;
  }

  private void trace(ThreadLocalAccess access, boolean isSet, TaskType type) {
    WatchedThreadLocal key = access.key;
    boolean first = key != null && key.wantsFirstTrace(type, isSet);
    if (key != null
        && (first || key.hunting)
        && access.traces < MAX_TRACES_PER_KEY
        && (first || key.wantsHuntingTrace())
        && leftovers.mayTrace()) {
      AccessSite use = new AccessSite(isSet);
      access.traces++;
      if (first) {
        key.noteFirstTrace(type, isSet);
      }
      key.noteUser(use);
      if (isSet && access.sets == 1) {
        key.noteSet(type, use);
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
