package io.poolscope.cli.check;

import io.poolscope.log.Printable;
import io.poolscope.model.Figures;
import io.poolscope.model.Severity;
import io.poolscope.output.json.FindingJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.text.FindingsText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One fault, in however many pools and reports it showed. It speaks as its worst occurrence does.
 */
final class CheckedFinding {
  final String key;
  FindingJson worst;
  Severity severity;

  /** It is in the baseline. */
  boolean isKnown;

  private final Set<String> tests = new TreeSet<>();
  private final Set<String> pools = new LinkedHashSet<>();
  private final Set<String> reports = new LinkedHashSet<>();
  private RawJson saved;
  private @Nullable String message;
  private int occurrences;

  /** The saved finding names its report. */
  CheckedFinding(RawJson saved, @Nullable String message) {
    this.saved = saved;
    this.worst = saved.as(FindingJson.class);
    this.key = FindingKey.of(worst);
    this.severity = worst.severityOrWorst();
    this.message = message;
    occurrences = 1;
    if (worst.tests != null) {
      worst.tests.forEach(test -> tests.add(String.valueOf(test)));
    }
    pools.add(String.valueOf(worst.pool));
    pools.addAll(worst.otherPools);
    reports.add(String.valueOf(saved.get("report")));
  }

  CheckedFinding merge(CheckedFinding other) {
    if (other.severity.compareTo(severity) > 0) {
      saved = other.saved;
      worst = other.worst;
      severity = other.severity;
      message = other.message;
    }
    occurrences += other.occurrences;
    tests.addAll(other.tests);
    pools.addAll(other.pools);
    reports.addAll(other.reports);
    return this;
  }

  /** With all the fields that it was saved with. */
  RawJson json() {
    RawJson json = RawJson.of(saved);
    if (occurrences > 1) {
      json.with("otherPools", otherPools())
          .with("tests", tests())
          .with("reports", new ArrayList<>(reports));
    }
    return json;
  }

  String text() {
    FindingJson shown = json().as(FindingJson.class);
    return FindingsText.findings(Collections.singletonList(shown))
        + (message == null ? "" : "  Message: " + Printable.line(message) + "\n")
        + (occurrences == 1
            ? "  Report: " + Printable.line(reports.iterator().next())
            : "  The figures are of one of "
                + occurrences
                + " occurrences, in "
                + Figures.counted(pools.size(), "pool")
                + " and "
                + Figures.counted(reports.size(), "report")
                + ".")
        + "\n";
  }

  private @Nullable List<String> tests() {
    return tests.isEmpty() ? null : new ArrayList<>(tests);
  }

  private List<String> otherPools() {
    List<String> others = new ArrayList<>(pools);
    others.remove(String.valueOf(worst.pool));
    return others;
  }
}
