package io.poolscope.runtime;

import io.poolscope.model.Observations;
import io.poolscope.model.Snapshot;
import io.poolscope.output.incident.PeakHistories;

/** Keeps the charts of past incidents. */
final class PeakHistoryFeature implements Feature {
  private static final int TICKS_BETWEEN_LOOKS = 10;

  final PeakHistories histories = new PeakHistories();

  private final Observations seen;
  private final Doctor doctor;
  private long ticks;

  PeakHistoryFeature(Observations seen, Doctor doctor) {
    this.seen = seen;
    this.doctor = doctor;
  }

  @Override
  public String name() {
    return "The history of incidents";
  }

  @Override
  public void tick(Snapshot snapshot) {
    if (++ticks % TICKS_BETWEEN_LOOKS == 0) {
      histories.follow(seen.findings(true), snapshot.with(doctor.samples()));
    }
  }
}
