package io.poolscope.diagnose;

import io.poolscope.model.Finding;
import io.poolscope.model.RuleSettings;
import io.poolscope.model.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Snapshots in, findings out. The snapshots are its only clock. Any thread may call it. */
public final class Diagnosis {
  private final List<Rule> rules =
      Arrays.asList(
          new PeriodicTaskDied(),
          new DroppedFuture(),
          new SwallowedException(),
          new ThreadLocalLeak());
  private final Casebook casebook = new Casebook();
  private RuleSettings settings = RuleSettings.NONE;

  public Diagnosis() {}

  /** Takes effect with the next snapshot. */
  public synchronized void configure(RuleSettings settings) {
    this.settings = settings;
  }

  /** Expects a snapshot about once a second. */
  public synchronized void accept(Snapshot snapshot) {
    Facts facts = new Facts(snapshot, settings);
    List<Suspicion> suspicions = new ArrayList<>();
    for (Rule rule : rules) {
      rule.check(facts, suspicions);
    }
    Map<String, Suspicion> byId = new LinkedHashMap<>();
    for (Suspicion suspicion : suspicions) {
      if (!settings.ignores(suspicion.rule, suspicion.subjects)) {
        byId.putIfAbsent(suspicion.id, suspicion);
      }
    }
    casebook.update(byId, snapshot);
  }

  /** The findings that hold now, worst first, then the resolved ones if asked for. */
  public synchronized List<Finding> findings(boolean withResolved) {
    List<Finding> findings = casebook.open();
    if (withResolved) {
      findings.addAll(casebook.resolved());
    }
    return findings;
  }
}
