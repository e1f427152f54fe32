package io.poolscope.it.harness;

/**
 * The optimizing compiler reorders what the memory model allows, and each collector has barriers of
 * its own.
 */
public enum FullSpeed {
  G1("-XX:+UseG1GC"),
  ZGC("-XX:+UseZGC");

  final String flag;

  FullSpeed(String flag) {
    this.flag = flag;
  }
}
