package io.poolscope.output.jmx;

import io.poolscope.model.Finding;
import io.poolscope.output.json.FindingJson;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A finding, which a client gets as CompositeData. Every name here is public, and fixed. */
public final class FindingData {
  private final FindingJson finding;

  FindingData(Finding finding) {
    this.finding = new FindingJson(finding);
  }

  public @Nullable String getId() {
    return finding.id;
  }

  public @Nullable String getRule() {
    return finding.rule;
  }

  public @Nullable String getSeverity() {
    return finding.severity;
  }

  public @Nullable String getPool() {
    return finding.pool;
  }

  public @Nullable String getCause() {
    return finding.cause;
  }

  public @Nullable String getSummary() {
    return finding.summary;
  }

  public @Nullable String getAdvice() {
    return finding.advice;
  }

  public @Nullable String getSince() {
    return finding.since;
  }

  public @Nullable String getResolved() {
    return finding.resolved;
  }

  public List<String> getOtherPools() {
    return finding.otherPools;
  }

  public @Nullable List<String> getTests() {
    return finding.tests;
  }

  /** The application's line at the end of its chain. */
  public @Nullable String getRoot() {
    return finding.chain.isEmpty() ? null : finding.chain.get(finding.chain.size() - 1).frame;
  }

  /** Each value as text, since every rule has its own. */
  public Map<String, String> getEvidence() {
    Map<String, String> texts = new LinkedHashMap<>();
    finding.evidence.forEach((name, value) -> texts.put(name, String.valueOf(value)));
    return texts;
  }
}
