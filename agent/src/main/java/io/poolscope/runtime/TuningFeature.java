package io.poolscope.runtime;

import io.poolscope.model.Control;
import io.poolscope.model.Snapshot;
import io.poolscope.tune.Readings;
import io.poolscope.tune.Tunings;
import java.util.List;
import java.util.function.Supplier;

/**
 * Finds pools' sizes by trying. It must finish before control does, which undoes its last steps.
 */
final class TuningFeature implements Feature {
  final Tunings tunings;
  private final Doctor doctor;

  TuningFeature(Control control, Readings readings, Supplier<Snapshot> snapshots, Doctor doctor) {
    tunings = new Tunings(control, readings, snapshots, new AgentThreads("tune"));
    this.doctor = doctor;
  }

  @Override
  public String name() {
    return "Tuning";
  }

  @Override
  public void tick(Snapshot snapshot) {
    doctor.remember(tunings.limits(snapshot));
    if (tunings.tick(snapshot.with(doctor.samples()))) {
      doctor.watch();
    }
  }

  @Override
  public List<String> degraded() {
    return tunings.degraded();
  }

  @Override
  public void finish(Snapshot last) {
    tunings.close();
  }
}
