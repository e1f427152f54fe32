package io.poolscope.stacks;

import io.poolscope.local.Lines;
import io.poolscope.model.CpuUse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** How much CPU the JVM may use, and how much it used between two readings. */
final class CpuMeter {
  private static final long QUOTA_VALID_MILLIS = 30_000;
  private static final long LONGEST_GAP_MILLIS = 5000;

  private final Path cgroup;
  private double quota;
  private long quotaAt = -QUOTA_VALID_MILLIS;
  private long cpuNanos = -1;
  private long cpuAt;

  CpuMeter(Path cgroup) {
    this.cgroup = cgroup;
  }

  CpuUse read(long latestCpuNanos, long now) {
    if (now - quotaAt >= QUOTA_VALID_MILLIS) {
      quota = quota();
      quotaAt = now;
    }
    boolean comparable =
        cpuNanos >= 0 && latestCpuNanos >= 0 && now > cpuAt && now - cpuAt <= LONGEST_GAP_MILLIS;
    Double used = comparable ? (latestCpuNanos - cpuNanos) / 1e6 / (now - cpuAt) : null;
    cpuNanos = latestCpuNanos;
    cpuAt = now;
    // The JVM rounds a quota up to whole cores, and an old one does not see it at all.
    int processors = Runtime.getRuntime().availableProcessors();
    return new CpuUse(Math.min(quota, processors), quota <= processors, used);
  }

  /** In cores, from cgroup v2 or v1. Infinite where there is none. */
  private double quota() {
    String limit = line("cpu.max");
    if (limit.isEmpty()) {
      limit = line("cpu/cpu.cfs_quota_us") + " " + line("cpu/cpu.cfs_period_us");
    }
    if (!limit.matches("[1-9][0-9]* [1-9][0-9]*")) {
      return Double.POSITIVE_INFINITY;
    }
    String[] parts = limit.split(" ", -1);
    return Double.parseDouble(parts[0]) / Double.parseDouble(parts[1]);
  }

  private String line(String file) {
    try {
      List<String> lines = Lines.of(cgroup.resolve(file));
      return lines.isEmpty() ? "" : lines.get(0);
    } catch (IOException | SecurityException absent) {
      return "";
    }
  }
}
