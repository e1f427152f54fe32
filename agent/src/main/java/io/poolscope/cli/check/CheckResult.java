package io.poolscope.cli.check;

import static java.util.stream.Collectors.toList;

import io.poolscope.model.Figures;
import io.poolscope.model.Severity;
import io.poolscope.output.json.FailuresJson;
import io.poolscope.output.json.FindingJson;
import io.poolscope.output.json.FindingsJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.text.DoctorText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The reports of a build as one result. */
public final class CheckResult {
  private final Severity failOn;
  private final Baseline baseline;
  private final Map<String, CheckedFinding> findings = new LinkedHashMap<>();
  private final Set<String> unclear = new LinkedHashSet<>();
  private final Set<String> tooEarly = new LinkedHashSet<>();
  private final Set<String> unseen = new LinkedHashSet<>();
  private int reports;
  private long ignored;

  public CheckResult(Severity failOn, Baseline baseline) {
    this.failOn = failOn;
    this.baseline = baseline;
  }

  public void add(String name, RawJson report) {
    reports++;
    FindingsJson document = report.as(FindingsJson.class);
    unclear.addAll(document.unclear);
    tooEarly.addAll(document.tooEarly);
    unseen.addAll(document.blindSpots);
    if (document.coversPoolsOnly()) {
      unseen.add(name + " is from an older agent, which looked at pools only.");
    }
    Object hidden = report.get("ignored");
    ignored += hidden instanceof Number ? ((Number) hidden).longValue() : 0;
    List<FailuresJson.Failure> failures = report.as(FailuresJson.class).failures;
    for (RawJson saved : report.objects("findings")) {
      FindingJson finding = saved.as(FindingJson.class);
      // An older agent kept the message of the first failure, which may have been read.
      String message = document.coversPoolsOnly() ? null : messageOf(finding, failures);
      CheckedFinding checked = new CheckedFinding(saved.with("report", name), message);
      checked.isKnown = !baseline.entriesFor(checked.key).isEmpty();
      findings.merge(FindingKey.exact(finding), checked, CheckedFinding::merge);
    }
  }

  private static @Nullable String messageOf(
      FindingJson finding, List<FailuresJson.Failure> failures) {
    for (FailuresJson.Failure failure : failures) {
      if (Objects.equals(failure.pool, finding.pool)
          && Objects.equals(failure.task, FindingKey.text(finding, "task"))
          && Objects.equals(failure.exception, FindingKey.text(finding, "exception"))
          && Objects.equals(failure.thrownAt, FindingKey.text(finding, "thrownAt"))) {
        return failure.message;
      }
    }
    return null;
  }

  /** Worst first, and the same in any order of the tests. */
  List<CheckedFinding> findings() {
    List<CheckedFinding> all = new ArrayList<>(findings.values());
    all.sort(
        Comparator.comparing((CheckedFinding each) -> each.severity)
            .reversed()
            .thenComparing(each -> each.key));
    return all;
  }

  boolean fails(CheckedFinding finding) {
    return !finding.isKnown && finding.severity.compareTo(failOn) >= 0;
  }

  /** What cannot be judged fails as a finding of the mildest kind does. */
  List<String> failingDoubts() {
    return failOn == Severity.INFO ? new ArrayList<>(unclear) : Collections.emptyList();
  }

  public boolean fails() {
    return findings.values().stream().anyMatch(this::fails) || !failingDoubts().isEmpty();
  }

  /** The entries of the baseline that no finding has matched. */
  private List<String> gone() {
    Set<String> gone = new TreeSet<>(baseline.entries());
    findings.values().forEach(finding -> baseline.entriesFor(finding.key).forEach(gone::remove));
    return new ArrayList<>(gone);
  }

  /** A baseline of all that would fail without one. */
  public SortedSet<String> keys() {
    return findings.values().stream()
        .filter(finding -> finding.severity.compareTo(failOn) >= 0)
        .map(finding -> finding.key)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  public String newBaseline() {
    return baseline.rewrittenWith(keys());
  }

  public RawJson json() {
    return new RawJson()
        .with("findings", jsonOf(false))
        .with("unclear", new ArrayList<>(unclear))
        .with("tooEarly", new ArrayList<>(tooEarly))
        .with("blindSpots", new ArrayList<>(unseen))
        .with("known", jsonOf(true))
        .with("gone", gone())
        .with("ignored", ignored)
        .with("reports", reports);
  }

  private List<RawJson> jsonOf(boolean known) {
    return findings().stream()
        .filter(finding -> finding.isKnown == known)
        .map(CheckedFinding::json)
        .collect(toList());
  }

  public String text() {
    StringJoiner shown = new StringJoiner("\n");
    findings().stream()
        .filter(finding -> !finding.isKnown)
        .forEach(finding -> shown.add(finding.text()));
    String sections =
        DoctorText.section("Cannot be judged", new ArrayList<>(unclear))
            + DoctorText.section("Too early to judge", new ArrayList<>(tooEarly))
            + DoctorText.section("Not seen", new ArrayList<>(unseen))
            + DoctorText.section("In the baseline, and no longer found", gone());
    String body = (shown + sections).replaceFirst("^\n", "");
    return (body.isEmpty() ? "" : body + "\n") + summary() + "\n";
  }

  private String summary() {
    long failing = findings.values().stream().filter(this::fails).count();
    long known = findings.values().stream().filter(finding -> finding.isKnown).count();
    long milder = findings.size() - failing - known;
    return (fails() ? "Failed: " : "Passed: ")
        + (failing == 0 ? "no" : Figures.number(failing))
        + (known > 0 ? " new" : "")
        + (failing > 1 ? " findings" : " finding")
        + (" at or above " + failOn.id() + " in " + Figures.counted(reports, "report"))
        + (milder > 0 ? ", " + Figures.number(milder) + " below it" : "")
        + (known > 0 ? ", " + Figures.number(known) + " in the baseline" : "")
        + (ignored > 0 ? ", " + Figures.number(ignored) + " hidden by ignore" : "")
        + ".";
  }
}
