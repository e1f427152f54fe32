package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a rule concluded. Its text never holds an exception's message or a ThreadLocal's value. */
public final class Finding {
  public final String id;
  public final String rule;
  public final Severity severity;

  /** A pool, a thread group, or {@link JvmState#NAME}. */
  public final String pool;

  public final boolean isOfPool;

  public final List<String> otherPools;
  public final @Nullable Cause cause;
  public final String summary;
  public final String advice;

  /** Strings, numbers, booleans, and lists and maps of them. */
  public final Map<String, Object> evidence;

  public final List<EntryShare> entries;

  /** From its own threads to the root. Empty if it has no stacks. */
  public final List<ChainLink> chain;

  /** The tests that submitted its tasks, as far as they are known. */
  public final List<String> tests;

  public final long sinceMillis;
  public final @Nullable Long resolvedMillis;

  /** Both are null in a finding of one moment, as in a peak. */
  public final @Nullable Long lastSeenMillis;

  public final @Nullable Peak peak;

  public Finding(
      String id,
      String rule,
      Severity severity,
      String pool,
      boolean isOfPool,
      List<String> otherPools,
      @Nullable Cause cause,
      String summary,
      String advice,
      Map<String, Object> evidence,
      List<EntryShare> entries,
      List<ChainLink> chain,
      List<String> tests,
      long sinceMillis,
      @Nullable Long resolvedMillis,
      @Nullable Long lastSeenMillis,
      @Nullable Peak peak) {
    this.id = id;
    this.rule = rule;
    this.severity = severity;
    this.pool = pool;
    this.isOfPool = isOfPool;
    this.otherPools = Collections.unmodifiableList(otherPools);
    this.cause = cause;
    this.summary = summary;
    this.advice = advice;
    this.evidence = Collections.unmodifiableMap(evidence);
    this.entries = Collections.unmodifiableList(entries);
    this.chain = Collections.unmodifiableList(chain);
    this.tests = Collections.unmodifiableList(tests);
    this.sinceMillis = sinceMillis;
    this.resolvedMillis = resolvedMillis;
    this.lastSeenMillis = lastSeenMillis;
    this.peak = peak;
  }

  public Finding with(Severity other) {
    return new Finding(
        id,
        rule,
        other,
        pool,
        isOfPool,
        otherPools,
        cause,
        summary,
        advice,
        evidence,
        entries,
        chain,
        tests,
        sinceMillis,
        resolvedMillis,
        lastSeenMillis,
        peak);
  }

  /** With all that it said at its worst in place of what it said last. */
  public Finding atPeak() {
    Finding worst = peak == null ? this : peak.finding;
    return new Finding(
        id,
        rule,
        worst.severity,
        pool,
        isOfPool,
        worst.otherPools,
        worst.cause,
        worst.summary,
        worst.advice,
        worst.evidence,
        worst.entries,
        worst.chain,
        tests,
        sinceMillis,
        resolvedMillis,
        lastSeenMillis,
        peak);
  }

  /** Whether this occurrence has ever been above info. */
  public boolean isIncident() {
    return (peak == null ? severity : peak.finding.severity) != Severity.INFO;
  }
}
