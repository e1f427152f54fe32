package io.poolscope.diagnose;

import io.poolscope.model.Activity;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.Cause;
import io.poolscope.model.ChainLink;
import io.poolscope.model.EntryShare;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a rule sees in one snapshot. It becomes a finding once it has held for long enough. */
final class FindingCandidate {
  final RuleName rule;
  final String pool;
  final List<String> otherPools = new ArrayList<>();
  final Map<String, Object> evidence = new LinkedHashMap<>();

  /** The names that an ignore can match. */
  final List<String> subjects = new ArrayList<>();

  String id;
  Severity severity = Severity.WARNING;
  @Nullable Cause cause;
  List<EntryShare> entries = Collections.emptyList();
  List<ChainLink> chain = Collections.emptyList();
  List<String> tests = Collections.emptyList();

  /** Its tests come from what was recorded, and not from the tasks that run now. */
  boolean hasOwnTests;

  String summary = "";
  String advice = "";

  /** See {@link Peak#extent}. */
  double extent;

  long opensAfterMillis;
  long resolvesAfterMillis;

  /** The rule needs more time. The summary says for what. */
  boolean tooEarly;

  /** It is fully busy or grows, and cannot be judged. The summary says what to look at. */
  boolean unclear;

  /** What holds the whole JVM up, which is told before all else. */
  String preface = "";

  /** It crosses a threshold that the owner set, so it is told even beside its cause. */
  boolean askedFor;

  FindingCandidate(RuleName rule, String pool) {
    this.rule = rule;
    this.pool = pool;
    this.id = id(rule, pool);
    subjects.add(pool);
  }

  static String id(RuleName rule, String pool) {
    return rule.id() + "/" + pool;
  }

  /** For what comes and goes with the load: it must last to open, and stay away to resolve. */
  FindingCandidate steadied(int opensAfterSeconds) {
    opensAfterMillis = opensAfterSeconds * 1000L;
    resolvesAfterMillis = 5000;
    return this;
  }

  FindingCandidate tooEarly(String what) {
    tooEarly = true;
    summary = what;
    return this;
  }

  FindingCandidate unclear(String what) {
    unclear = true;
    summary = what;
    return this;
  }

  /** A note with its cause and advice, which the verdict repeats as unclear. Call it last. */
  FindingCandidate inDoubt(String why) {
    severity = Severity.INFO;
    return unclear(summary + " " + why);
  }

  /** Tells this finding from others of its rule and pool. */
  FindingCandidate key(@Nullable String part) {
    if (part != null) {
      id += "/" + part;
    }
    return this;
  }

  /** Names a task type or ThreadLocal, as evidence and for ignores. */
  FindingCandidate about(String field, @Nullable String name) {
    if (name != null) {
      subjects.add(name);
    }
    return with(field, name);
  }

  /** Adds evidence, unless it is unknown. */
  FindingCandidate with(String field, @Nullable Object value) {
    if (value != null) {
      evidence.put(field, value);
    }
    return this;
  }

  /** Adds the figure that is highest when the finding is at its worst. */
  FindingCandidate measuredBy(String field, @Nullable Number value) {
    extent = value == null ? 0 : value.doubleValue();
    return with(field, value);
  }

  /** Sets the cause, with the place, the stack and whoever is waited for as evidence. */
  FindingCandidate at(Chain waits) {
    Activity start = waits.start();
    cause = start.cause;
    entries = waits.entries;
    chain = waits.links();
    return with("library", start.library)
        .with("frame", start.frame)
        .heldBy(waits.holder())
        .with("leak", waits.leak == null ? null : waits.leak.id())
        .with("stack", start.stack.isEmpty() ? null : start.stack);
  }

  private FindingCandidate heldBy(@Nullable AwaitedThread holder) {
    if (holder == null) {
      return this;
    }
    Activity doing = holder.activity;
    return with("lock", holder.lock)
        .with("holder", holder.thread)
        .with("holderCause", doing == null ? null : doing.cause.id())
        .with("holderFrame", doing == null ? null : doing.frame);
  }

  FindingCandidate fromTests(List<String> names) {
    tests = names;
    hasOwnTests = true;
    return this;
  }

  FindingCandidate severity(Severity severity) {
    this.severity = severity;
    return this;
  }

  FindingCandidate says(String summary, String advice) {
    this.summary = preface + summary;
    this.advice = advice;
    return this;
  }
}
