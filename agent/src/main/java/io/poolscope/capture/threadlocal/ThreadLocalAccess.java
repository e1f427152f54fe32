package io.poolscope.capture.threadlocal;

import org.jspecify.annotations.Nullable;

/**
 * One ThreadLocal during one run: how it looked before the task touched it, and what the task did.
 */
final class ThreadLocalAccess {

  @Nullable WatchedThreadLocal key;
  ValueKind kind = ValueKind.NOTHING;
  int fingerprint;
  int identity;
  int size;
  int sets;
  boolean readFirst;
  boolean initialized;
  int traces;

  /** The traced use that is most likely to have left the value. */
  @Nullable AccessSite use;

  void remember(@Nullable Object value, ValueSummary summary) {
    summary.lookAt(value);
    kind = summary.kind;
    fingerprint = summary.fingerprint;
    size = summary.size;
    identity = identityOf(value, kind);
  }

  /** Strings and numbers are told apart by their fingerprint, which is cheaper. */
  static int identityOf(@Nullable Object value, ValueKind kind) {
    return kind == ValueKind.IDENTITY || kind == ValueKind.NOTHING
        ? 0
        : System.identityHashCode(value);
  }
}
