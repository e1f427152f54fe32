package io.poolscope.output.jmx;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.model.SmallShop;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class RecentSnapshotTest {
  @Test
  void readsShareASnapshotUntilItIsOldOrASettingHasChanged() {
    AtomicInteger taken = new AtomicInteger();
    AtomicLong changes = new AtomicLong();
    AtomicLong nanos = new AtomicLong();
    RecentSnapshot recent =
        new RecentSnapshot(
            () -> {
              taken.incrementAndGet();
              return new SmallShop().snapshot();
            },
            changes::get,
            nanos::get);

    for (int read = 0; read < 100; read++) {
      nanos.addAndGet(500_000);
      recent.get();
    }
    assertThat(taken).hasValue(1);
    changes.incrementAndGet();
    recent.get();
    assertThat(taken).hasValue(2);
    nanos.addAndGet(101_000_000);
    recent.get();
    assertThat(taken).hasValue(3);
  }
}
