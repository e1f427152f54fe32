package io.poolscope.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What the configuration says to the rules: thresholds by pool, and findings to ignore. */
public final class RuleSettings {
  public static final RuleSettings NONE =
      new RuleSettings(Collections.emptyList(), Collections.emptyList());

  /** Thresholds for the pools whose name matches. */
  public static final class PoolThresholds {
    public final Glob match;
    public final Thresholds thresholds;

    public PoolThresholds(Glob match, Thresholds thresholds) {
      this.match = match;
      this.thresholds = thresholds;
    }
  }

  /** Silences one rule where its pool, task type or ThreadLocal has a matching name. */
  public static final class Ignore {
    public final RuleName rule;
    public final Glob match;

    public Ignore(RuleName rule, Glob match) {
      this.rule = rule;
      this.match = match;
    }
  }

  private final List<PoolThresholds> thresholds;
  private final List<Ignore> ignores;

  public RuleSettings(List<PoolThresholds> thresholds, List<Ignore> ignores) {
    this.thresholds = new ArrayList<>(thresholds);
    this.ignores = new ArrayList<>(ignores);
  }

  /** For each key, the last matching entry wins. */
  public Thresholds thresholds(String pool) {
    Thresholds merged = Thresholds.NONE;
    for (PoolThresholds entry : thresholds) {
      if (entry.match.matches(pool)) {
        merged = merged.overriddenBy(entry.thresholds);
      }
    }
    return merged;
  }

  public boolean ignores(RuleName rule, List<String> names) {
    for (Ignore ignore : ignores) {
      if (ignore.rule == rule && names.stream().anyMatch(ignore.match::matches)) {
        return true;
      }
    }
    return false;
  }
}
