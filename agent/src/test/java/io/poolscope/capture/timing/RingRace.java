package io.poolscope.capture.timing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import io.poolscope.lincheck.Race;
import io.poolscope.memory.Store;
import io.poolscope.memory.StoreMeter;

/** A race on a ring whose first segment has four slots. Task number n has the stamp n. */
public abstract class RingRace extends Race {
  final StoreMeter meter = new StoreMeter(Store.STAMPS);
  final StampRing ring = new StampRing();
  final Object[] tasks = new Object[16];

  RingRace() {
    for (int task = 0; task < tasks.length; task++) {
      tasks[task] = new Object();
    }
  }

  final long add(int task) {
    long receipt = ring.add(tasks[task], task);
    assertNotEquals(Stamps.UNLISTED, receipt);
    return receipt;
  }

  final void addFirst(int count) {
    for (int task = 0; task < count; task++) {
      add(task);
    }
  }

  final void claim(int... expected) {
    for (int task : expected) {
      assertEquals(task, ring.claim(tasks[task]));
    }
  }

  final void assertGone(int... gone) {
    for (int task : gone) {
      assertEquals(Stamp.NONE, ring.claim(tasks[task]));
    }
  }

  /** Before the close, which would hide a segment that was paid for twice or not at all. */
  final void assertMemoryIsGivenBack() {
    ring.clear();
    assertEquals(0, meter.bytes());
    ring.close();
    assertEquals(0, meter.bytes());
  }
}
