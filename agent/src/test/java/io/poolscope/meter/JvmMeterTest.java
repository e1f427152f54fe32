package io.poolscope.meter;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.model.CpuUse;
import io.poolscope.model.JvmState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JvmMeterTest {
  @TempDir Path cgroup;
  private long cpuNanos;
  private long gcMillis;

  private JvmMeter meter() {
    return new JvmMeter(
        new ProcessClocks() {
          @Override
          public long cpuNanos() {
            return cpuNanos;
          }

          @Override
          public long gcMillis() {
            return gcMillis;
          }
        },
        new Cgroup(cgroup));
  }

  @Test
  void containerQuotaIsReadFromEitherVersionOfCgroups() throws IOException {
    assertThat(meter().read(0, 0).cpu.limitedByContainer).isFalse();

    Files.createDirectory(cgroup.resolve("cpu"));
    Files.writeString(cgroup.resolve("cpu/cpu.cfs_quota_us"), "25000\n");
    Files.writeString(cgroup.resolve("cpu/cpu.cfs_period_us"), "100000\n");
    assertThat(meter().read(0, 0).cpu.cores).isEqualTo(0.25);

    Files.writeString(cgroup.resolve("cpu.max"), "50000 100000\n");
    JvmMeter meter = meter();
    assertThat(meter.read(0, 0).cpu.usedCores).isNull();
    cpuNanos = 400_000_000;
    CpuUse use = meter.read(1000, 0).cpu;
    assertThat(use.cores).isEqualTo(0.5);
    assertThat(use.usedCores).isEqualTo(0.4);

    Files.writeString(cgroup.resolve("cpu.max"), "max 100000\n");
    assertThat(meter().read(0, 0).cpu.limitedByContainer).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cpu.stat", "cpu/cpu.stat"})
  void throttlingIsTheTimeInPeriodsThatRanOutOfQuota(String file) throws IOException {
    assertThat(meter().read(0, 0).throttledShare).isNull();
    Files.createDirectory(cgroup.resolve("cpu"));
    Files.writeString(cgroup.resolve("cpu.max"), "50000 100000\n");
    JvmMeter meter = meter();
    JvmState state = null;
    for (int second = 0; second <= 30; second++) {
      Files.writeString(
          cgroup.resolve(file),
          "nr_periods 9000\nnr_throttled " + (500 + 8 * Math.max(0, second - 15)) + "\n");
      state = meter.read(second * 1000L, 0);
    }
    assertThat(state.throttledShare).isBetween(0.799, 0.801);
  }

  @Test
  void timeInCollectionIsNoStall() {
    JvmMeter meter = meter();
    meter.read(0, 0);
    gcMillis = 4000;
    JvmState state = meter.read(10_000, 5000);
    assertThat(state.gcShare).isEqualTo(0.4);
    assertThat(state.stallShare).isEqualTo(0.1);
    assertThat(state.runnableMillisOf(10_000)).isEqualTo(5000);
    assertThat(meter.read(30_000, 5000).runnableMillisOf(15_000)).isEqualTo(15_000);
  }

  @Test
  void waitingForOnesTurnOnFullCoresIsNoStall() {
    JvmMeter meter = meter();
    meter.read(0, 0);
    cpuNanos = 3_000_000_000L * Runtime.getRuntime().availableProcessors();
    assertThat(meter.read(3000, 2000).stallShare).isZero();
  }
}
