package io.poolscope.output.json;

import static java.util.Collections.emptyList;

import io.poolscope.model.ChainLink;
import io.poolscope.model.EntryShare;
import io.poolscope.model.Finding;
import io.poolscope.model.Peak;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A finding. Each rule has its own fields of evidence. */
public class FindingJson extends Document {
  public @Nullable String id;
  public @Nullable String rule;
  public @Nullable String title;
  public @Nullable String severity;
  public @Nullable String pool;
  public List<String> otherPools = emptyList();
  public @Nullable String cause;
  public @Nullable String summary;
  public @Nullable String advice;
  public Map<String, @Nullable Object> evidence = Collections.emptyMap();
  public List<Entry> entries = emptyList();
  public List<Link> chain = emptyList();
  public @Nullable List<String> tests;
  public @Nullable String since;
  public @Nullable String resolved;
  public @Nullable String lastSeen;
  public @Nullable AtPeak peak;

  FindingJson() {}

  public FindingJson(Finding finding) {
    id = finding.id;
    rule = finding.rule;
    title = RuleName.title(finding.rule);
    severity = finding.severity.id();
    pool = finding.pool;
    otherPools = finding.otherPools;
    cause = finding.cause == null ? null : finding.cause.id();
    summary = finding.summary;
    advice = finding.advice;
    evidence = RawJson.of(finding.evidence);
    entries = each(finding.entries, Entry::new);
    chain = each(finding.chain, Link::new);
    tests = finding.tests.isEmpty() ? null : finding.tests;
    since = timestamp(finding.sinceMillis);
    resolved = timestamp(finding.resolvedMillis);
    lastSeen = timestamp(finding.lastSeenMillis);
    peak = finding.peak == null ? null : new AtPeak(finding.peak);
  }

  /** One that this version does not know is taken as the worst, so that it cannot pass unseen. */
  public Severity severityOrWorst() {
    for (Severity known : Severity.values()) {
      if (known.id().equals(severity)) {
        return known;
      }
    }
    return Severity.CRITICAL;
  }

  public Evidence commonEvidence() {
    return RawJson.of(evidence).as(Evidence.class);
  }

  /** The finding at its worst moment. */
  public static final class AtPeak extends Document {
    public @Nullable String time;
    public @Nullable String severity;
    public @Nullable String cause;
    public @Nullable String summary;
    public @Nullable String advice;
    public Map<String, @Nullable Object> evidence = Collections.emptyMap();
    public List<Entry> entries = emptyList();
    public List<LinkWithStack> chain = emptyList();

    AtPeak() {}

    AtPeak(Peak peak) {
      FindingJson worst = new FindingJson(peak.finding);
      time = timestamp(peak.timeMillis);
      severity = worst.severity;
      cause = worst.cause;
      summary = worst.summary;
      advice = worst.advice;
      evidence = worst.evidence;
      entries = worst.entries;
      chain = new ArrayList<>();
      for (int i = 0; i < peak.stacks.size(); i++) {
        chain.add(new LinkWithStack(peak.finding.chain.get(i), peak.stacks.get(i)));
      }
    }
  }

  public static final class LinkWithStack extends Link {
    public @Nullable List<String> stack;

    LinkWithStack() {}

    LinkWithStack(ChainLink link, List<String> frames) {
      super(link);
      stack = frames.isEmpty() ? null : frames;
    }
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

  public static class Link extends Document {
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
