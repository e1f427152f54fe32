package io.poolscope.diagnose;

import io.poolscope.model.RuleSettings;
import io.poolscope.model.Snapshot;

/** All that a rule may look at. */
final class Facts {
  final Snapshot snapshot;
  final RuleSettings settings;

  Facts(Snapshot snapshot, RuleSettings settings) {
    this.snapshot = snapshot;
    this.settings = settings;
  }
}
