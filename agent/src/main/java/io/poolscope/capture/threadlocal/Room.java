package io.poolscope.capture.threadlocal;

/**
 * How full the tables may be for an entry to get in, so that harmless ones never crowd out a leak.
 */
enum Room {
  FOR_CACHES(1000),
  /** A value that is set after a get found none, as a cache is, but a context can be too. */
  FOR_FIRST_VALUES(3000),
  FOR_SUSPECTS(5000);

  final int entries;

  Room(int entries) {
    this.entries = entries;
  }
}
