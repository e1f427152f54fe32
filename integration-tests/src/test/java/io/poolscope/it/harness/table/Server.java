package io.poolscope.it.harness.table;

/** Something outside the JVM that cases talk to, such as a database. */
public interface Server extends AutoCloseable {
  /** Called after the JVM has ended. */
  @Override
  void close();
}
