package io.poolscope.capture.threadlocal;

import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One ThreadLocal during one run: how it looked before the task touched it, and what the task did.
 */
final class ThreadLocalAccess {
  /** Null once the run is over, and for one that is not watched. */
  @Nullable Object threadLocal;

  /** Null while there is no room for one that may be harmless. */
  @Nullable WatchedThreadLocal key;

  ValueKind kind = ValueKind.NOTHING;
  int fingerprint;
  int identity;
  int size;

  /** A hash of the value under each key, if it is a logging context. */
  Map<String, Integer> entries = Collections.emptyMap();

  int sets;
  boolean readFirst;
  boolean initialized;
  int traces;

  /** The traced use that is most likely to have left the value. */
  @Nullable AccessSite use;

  void begin(Object touched, @Nullable WatchedThreadLocal known, boolean isSet) {
    threadLocal = touched;
    key = known;
    sets = 0;
    traces = 0;
    use = null;
    initialized = false;
    readFirst = !isSet;
  }

  void remember(@Nullable Object value, ValueSummary summary) {
    summary.lookAt(value);
    kind = summary.kind;
    fingerprint = summary.fingerprint;
    size = summary.size;
    identity = summary.identity();
    entries =
        value != null && kind.hasIdentity() && key != null && key.isLogging
            ? LoggingEntries.of(value)
            : Collections.<String, Integer>emptyMap();
  }

  /** An initial value is the ThreadLocal's own doing, and no earlier task's. */
  boolean foundValue() {
    return kind != ValueKind.NOTHING && !initialized;
  }

  /** Set without asking for the old value first, which is not how a cache is filled. */
  boolean wasSetBlindly() {
    return sets > 0 && !readFirst;
  }
}
