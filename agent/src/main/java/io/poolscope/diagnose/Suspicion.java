package io.poolscope.diagnose;

import io.poolscope.model.Cause;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a rule sees in one snapshot. It becomes a finding once it has held for long enough. */
final class Suspicion {
  final RuleName rule;
  final String pool;
  final List<String> otherPools = new ArrayList<>();
  final Map<String, Object> evidence = new LinkedHashMap<>();

  /** The names that an ignore can match. */
  final List<String> subjects = new ArrayList<>();

  String id;
  Severity severity = Severity.WARNING;
  @Nullable Cause cause;
  String summary = "";
  String advice = "";
  long opensAfterMillis;
  long resolvesAfterMillis;

  Suspicion(RuleName rule, String pool) {
    this.rule = rule;
    this.pool = pool;
    this.id = rule.id() + "/" + pool;
    subjects.add(pool);
  }

  /** Tells this finding from others of its rule and pool. */
  Suspicion key(@Nullable String part) {
    if (part != null) {
      id += "/" + part;
    }
    return this;
  }

  /** Names a task type or ThreadLocal, as evidence and for ignores. */
  Suspicion about(String field, @Nullable String name) {
    if (name != null) {
      subjects.add(name);
    }
    return with(field, name);
  }

  /** Adds evidence, unless it is unknown. */
  Suspicion with(String field, @Nullable Object value) {
    if (value != null) {
      evidence.put(field, value);
    }
    return this;
  }

  Suspicion severity(Severity severity) {
    this.severity = severity;
    return this;
  }

  Suspicion says(String summary, String advice) {
    this.summary = summary;
    this.advice = advice;
    return this;
  }
}
