package io.poolscope.it.released;

import io.poolscope.it.harness.Project;
import java.nio.file.Path;

/**
 * Files in the first released formats. The jar of that commit wrote the audit file and the report,
 * and it accepts the configuration. Users have such files, so these are never edited.
 */
final class Released {
  private static final Path FOLDER =
      Project.ROOT.resolve("integration-tests/src/test/resources/released/944ba46");

  static final Path AUDIT_FILE = FOLDER.resolve("audit.jsonl");
  static final Path REPORT = FOLDER.resolve("report.json");
  static final Path CONFIGURATION = FOLDER.resolve("poolscope.yaml");

  private Released() {}
}
