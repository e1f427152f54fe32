package io.poolscope.it.doctor.cases;

import io.poolscope.it.harness.table.CaseRow;
import io.poolscope.it.harness.table.Sharing;

/** Cases that run a few tasks under the agent's eyes and then rest. */
final class ShortLoads {
  /** They need no stacks, so more fit into a JVM. Only this set has Logback behind SLF4J. */
  static final Sharing SHARING = new Sharing("short loads", 24);

  private ShortLoads() {}

  static CaseRow everywhere(CaseRow row) {
    return row.onEveryJdk().inBothModes().sharing(SHARING).attachHere();
  }
}
