package io.poolscope.cli;

import io.poolscope.model.Severity;
import io.poolscope.output.json.FindingJson;
import io.poolscope.output.json.FindingsJson;
import java.util.List;
import picocli.CommandLine.Option;

/** The --fail-on option. Add it with picocli's Mixin. */
final class FailOn {
  @Option(
      names = "--fail-on",
      paramLabel = "SEVERITY",
      description = "Exit with 1 on a finding at or above info, warning (the default) or critical.")
  Severity threshold = Severity.WARNING;

  int status(List<FindingJson> findings) {
    return findings.stream()
            .anyMatch(finding -> finding.severityOrWorst().compareTo(threshold) >= 0)
        ? Tool.FINDING
        : Tool.FINE;
  }

  /** What cannot be judged fails as a finding of the mildest kind does. */
  int status(FindingsJson document) {
    return threshold == Severity.INFO && !document.unclear.isEmpty()
        ? Tool.FINDING
        : status(document.findings);
  }
}
