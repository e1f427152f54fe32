package io.poolscope.stacks;

import io.poolscope.memory.Reservation;
import io.poolscope.model.Activity;

/** Room in the memory budget for one stack at a time. */
final class KeptStack {
  private static final int FRAME_BYTES = 48;

  private final Reservation memory;
  private long bytes;

  KeptStack(Reservation memory) {
    this.memory = memory;
  }

  /** Where its stack has no room, the cause and the application's frame are still kept. */
  Activity keep(Activity latest) {
    release();
    long needed = 0;
    for (String frame : latest.stack) {
      needed += FRAME_BYTES + frame.length();
    }
    if (memory.add(needed)) {
      bytes = needed;
      return latest;
    }
    return latest.withoutStack();
  }

  void release() {
    memory.subtract(bytes);
    bytes = 0;
  }
}
