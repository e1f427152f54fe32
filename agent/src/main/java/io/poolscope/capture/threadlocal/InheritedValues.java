package io.poolscope.capture.threadlocal;

import io.poolscope.model.PoolOrigin;
import java.util.ArrayList;
import java.util.List;

/**
 * The values that workers have from the threads that made them, and whether other submitters have
 * others.
 */
public final class InheritedValues {
  private static final int MAX_COMPARED = 8;

  /** After this many submissions, only one in so many is looked at. */
  private static final int ALL_UP_TO = 1024;

  private static final int THEN_EVERY = 64;

  private static final class Value {
    final WatchedThreadLocal key;
    final int fingerprint;
    final int identity;

    Value(WatchedThreadLocal key, ValueSummary summary) {
      this.key = key;
      this.fingerprint = summary.fingerprint;
      this.identity = summary.identity();
    }
  }

  private final Leftovers leftovers;

  // Both are racy: a lost write costs one comparison, or a value until the next worker starts.
  private volatile Value[] compared = {};
  private int submissions;

  InheritedValues(Leftovers leftovers) {
    this.leftovers = leftovers;
  }

  /** On a new worker, before its first task. */
  public void noteNewWorker(Thread worker, PoolOrigin origin) {
    leftovers.noteFound(worker, origin, true, null);
  }

  void add(WatchedThreadLocal key, ValueSummary summary) {
    List<Value> kept = new ArrayList<>();
    for (Value value : compared) {
      if (value.key == key) {
        return;
      }
      if (value.key.get() != null && !value.key.callersDiffer) {
        kept.add(value);
      }
    }
    if (!key.callersDiffer && kept.size() < MAX_COMPARED) {
      kept.add(new Value(key, summary));
      submissions = 0;
      compared = kept.toArray(new Value[0]);
    }
  }

  /** On a thread that submits a task. In most JVMs it reads one empty array. */
  public void compareWithSubmitter() {
    Value[] values = compared;
    if (values.length > 0 && (++submissions <= ALL_UP_TO || submissions % THEN_EVERY == 0)) {
      for (Value value : values) {
        compare(value);
      }
    }
  }

  private static void compare(Value inherited) {
    Object threadLocal = inherited.key.callersDiffer ? null : inherited.key.get();
    Object own =
        threadLocal == null ? null : ThreadLocalMaps.valueOf(threadLocal, inherited.key.hash);
    if (own != null) {
      ValueSummary summary = new ValueSummary();
      summary.lookAt(own);
      boolean isSameObject = inherited.identity != 0 && inherited.identity == summary.identity();
      inherited.key.callersDiffer |=
          summary.kind.hasIdentity()
              && !isSameObject
              && summary.fingerprint != inherited.fingerprint;
    }
  }
}
