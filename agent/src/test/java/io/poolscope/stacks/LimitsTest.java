package io.poolscope.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.model.CpuUse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
  @TempDir Path cgroup;

  @Test
  void containerQuotaIsReadFromEitherVersionOfCgroups() throws IOException {
    assertThat(new CpuMeter(cgroup).read(0, 0).limitedByContainer).isFalse();

    Files.createDirectory(cgroup.resolve("cpu"));
    Files.writeString(cgroup.resolve("cpu/cpu.cfs_quota_us"), "25000\n");
    Files.writeString(cgroup.resolve("cpu/cpu.cfs_period_us"), "100000\n");
    assertThat(new CpuMeter(cgroup).read(0, 0).cores).isEqualTo(0.25);

    Files.writeString(cgroup.resolve("cpu.max"), "50000 100000\n");
    CpuMeter cpuMeter = new CpuMeter(cgroup);
    assertThat(cpuMeter.read(0, 0).usedCores).isNull();
    CpuUse use = cpuMeter.read(400_000_000, 1000);
    assertThat(use.cores).isEqualTo(0.5);
    assertThat(use.usedCores).isEqualTo(0.4);

    Files.writeString(cgroup.resolve("cpu.max"), "max 100000\n");
    assertThat(new CpuMeter(cgroup).read(0, 0).limitedByContainer).isFalse();
  }

  @Test
  void costlyPausesComeLessOften() {
    TimeBudget budget = new TimeBudget(0.003);
    long paused = 0;
    for (long now = 0; now < 600_000; now += 1000) {
      if (budget.allows(now)) {
        budget.charge(50_000_000, 500_000_000);
        paused += 50;
      }
    }
    assertThat(paused / 600_000.0).isBetween(0.0025, 0.0035);
  }

  @Test
  void samplerThatWasItselfHeldUpIsNotBlindedForLong() {
    TimeBudget budget = new TimeBudget(0.003);
    budget.charge(2_000_000_000, 0);
    assertThat(budget.allows(1000)).isTrue();
  }
}
