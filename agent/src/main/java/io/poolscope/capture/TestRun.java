package io.poolscope.capture;

/** One execution of one test. */
final class TestRun {
  /** Class.method. */
  final String name;

  volatile boolean hasEnded;

  TestRun(String name) {
    this.name = name;
  }
}
