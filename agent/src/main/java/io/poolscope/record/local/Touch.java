package io.poolscope.record.local;

import org.jspecify.annotations.Nullable;

/**
 * One ThreadLocal during one run: how it looked before the task touched it, and what the task did.
 */
final class Touch {

  @Nullable Key key;
  Nature nature = Nature.NOTHING;
  int fingerprint;
  int identity;
  int size;
  int sets;
  boolean readFirst;
  boolean initialized;
  int traces;

  /** The traced use that is most likely to have left the value. */
  @Nullable Use use;

  void remember(@Nullable Object value, Contents contents) {
    contents.lookAt(value);
    nature = contents.nature;
    fingerprint = contents.fingerprint;
    size = contents.size;
    identity = identityOf(value, nature);
  }

  /** Strings and numbers are told apart by their fingerprint, which is cheaper. */
  static int identityOf(@Nullable Object value, Nature nature) {
    return nature == Nature.IDENTITY || nature == Nature.NOTHING
        ? 0
        : System.identityHashCode(value);
  }
}
