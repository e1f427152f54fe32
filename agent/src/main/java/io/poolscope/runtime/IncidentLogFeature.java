package io.poolscope.runtime;

import io.poolscope.log.Log;
import io.poolscope.model.Observations;
import io.poolscope.model.Snapshot;
import io.poolscope.output.incident.IncidentLog;

/** Incidents on stderr. */
final class IncidentLogFeature implements Feature {
  private final Observations seen;
  private final IncidentLog log = new IncidentLog(Log::warn);

  IncidentLogFeature(Observations seen) {
    this.seen = seen;
  }

  @Override
  public String name() {
    return "The log of incidents";
  }

  @Override
  public void tick(Snapshot snapshot) {
    log.follow(seen.findings(true), snapshot.observedMillis);
  }

  @Override
  public void finish(Snapshot last) {
    log.tellWhatWasLeftOut();
  }
}
