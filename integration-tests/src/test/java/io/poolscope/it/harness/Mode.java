package io.poolscope.it.harness;

import java.util.Locale;

/** How the agent gets into a JVM. */
public enum Mode {
  /** With {@code -javaagent}. */
  PREMAIN,
  /** With the {@code attach} command, once the program is ready. */
  ATTACH;

  /** As {@code /stats} spells it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
