package io.poolscope.output.json;

import static java.util.Collections.emptyList;

import io.poolscope.model.ChainLink;
import io.poolscope.model.EntryShare;
import io.poolscope.model.Finding;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A finding. Each rule has its own fields of evidence. */
public final class FindingJson extends Document {
  public @Nullable String id;
  public @Nullable String rule;
  public @Nullable String severity;
  public @Nullable String pool;
  public List<String> otherPools = emptyList();
  public @Nullable String cause;
  public @Nullable String summary;
  public @Nullable String advice;
  public Map<String, @Nullable Object> evidence = Collections.emptyMap();
  public List<Entry> entries = emptyList();
  public List<Link> chain = emptyList();
  public @Nullable String since;
  public @Nullable String resolved;

  FindingJson() {}

  public FindingJson(Finding finding) {
    id = finding.id;
    rule = finding.rule;
    severity = finding.severity.id();
    pool = finding.pool;
    otherPools = finding.otherPools;
    cause = finding.cause == null ? null : finding.cause.id();
    summary = finding.summary;
    advice = finding.advice;
    evidence = RawJson.of(finding.evidence);
    entries = each(finding.entries, Entry::new);
    chain = each(finding.chain, Link::new);
    since = timestamp(finding.sinceMillis);
    resolved = timestamp(finding.resolvedMillis);
  }

  public Evidence commonEvidence() {
    return RawJson.of(evidence).as(Evidence.class);
  }

  public static final class Entry extends Document {
    public @Nullable String frame;
    public @Nullable Double share;

    Entry() {}

    Entry(EntryShare entry) {
      frame = entry.frame;
      share = rounded(entry.share);
    }
  }

  public static final class Link extends Document {
    public @Nullable Integer threads;
    public @Nullable String cause;
    public @Nullable String library;
    public @Nullable String frame;
    public @Nullable String peer;
    public @Nullable String entry;
    public @Nullable Boolean inferred;

    Link() {}

    Link(ChainLink link) {
      threads = link.threads;
      cause = link.activity.cause.id();
      library = link.activity.library;
      frame = link.activity.frame;
      peer = link.activity.peer;
      entry = link.activity.path.entry;
      inferred = link.inferred;
    }
  }

  /** The evidence that means the same for every rule. */
  public static final class Evidence extends Document {
    public @Nullable String partOf;
    public @Nullable String leak;
    public @Nullable String frame;
    public List<String> stack = emptyList();
    public Map<String, @Nullable Double> time = Collections.emptyMap();
  }
}
