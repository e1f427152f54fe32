package io.poolscope.capture.threadlocal;

/**
 * What a ThreadLocal's value looks like. Identity-like means a string, number, UUID or principal.
 */
enum ValueKind {
  /** Null, false, zero, an empty string or collection. */
  NOTHING,
  /** A buffer, formatter, soft reference or other object of the JDK. */
  HELPER,
  /** True, or an enum constant. */
  FLAG,
  IDENTITY,
  PLAIN_OBJECT,
  OBJECT_WITH_IDENTITY,
  PLAIN_COLLECTION,
  COLLECTION_WITH_IDENTITY;

  boolean hasIdentity() {
    return this == IDENTITY || this == OBJECT_WITH_IDENTITY || this == COLLECTION_WITH_IDENTITY;
  }
}
