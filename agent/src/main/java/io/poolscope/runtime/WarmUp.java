package io.poolscope.runtime;

import io.poolscope.log.Log;
import io.poolscope.model.Observations;
import java.io.IOException;

/**
 * Does once at the start what would else be done first in an incident, when heap or descriptors may
 * be short. That initializes the classes of the JDK and of the libraries that the work needs.
 */
final class WarmUp {
  private WarmUp() {}

  static void run(Observations seen, Doctor doctor, Serving serving) {
    try {
      doctor.warmUp();
      serving.warmUp();
    } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError failure) {
      Log.debug("Could not warm up", failure);
    }
  }
}
