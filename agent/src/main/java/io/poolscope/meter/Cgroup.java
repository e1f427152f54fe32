package io.poolscope.meter;

import io.poolscope.local.Lines;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The limits of the container, from cgroup v2 or v1. What is absent or unreadable is no limit. */
final class Cgroup {
  private final Path folder;

  Cgroup(Path folder) {
    this.folder = folder;
  }

  /** A container sees its own group as the root. A service under systemd has a folder below it. */
  static Cgroup own() {
    Path root = Paths.get("/sys/fs/cgroup");
    String path = valueOf("0::", Paths.get("/proc/self/cgroup"));
    Path below = Paths.get(root + path);
    return new Cgroup(linesOf(below.resolve("cpu.max")).isEmpty() ? root : below);
  }

  /**
   * The CPU time that it may use in each period, and that period, in microseconds. Null if it has
   * no quota.
   */
  long @Nullable [] quota() {
    String limit = valueOf("", folder.resolve("cpu.max"));
    if (limit.isEmpty()) {
      limit =
          valueOf("", folder.resolve("cpu/cpu.cfs_quota_us"))
              + " "
              + valueOf("", folder.resolve("cpu/cpu.cfs_period_us"));
    }
    String[] parts = limit.split(" ", -1);
    long[] quota = {number(parts[0]), number(parts[parts.length - 1])};
    return quota[0] > 0 && quota[1] > 0 ? quota : null;
  }

  /** The periods so far in which it has run out of its quota, or -1. */
  long throttledPeriods() {
    return Math.max(
        number(valueOf("nr_throttled ", folder.resolve("cpu.stat"))),
        number(valueOf("nr_throttled ", folder.resolve("cpu/cpu.stat"))));
  }

  /** The lower of its own limit and the user's, or null. */
  @Nullable Long threadLimit() {
    long ofGroup =
        Math.max(
            number(valueOf("", folder.resolve("pids.max"))),
            number(valueOf("", folder.resolve("pids/pids.max"))));
    long ofUser =
        number(valueOf("Max processes", Paths.get("/proc/self/limits")).trim().split(" ", 2)[0]);
    long lower = ofGroup > 0 && ofUser > 0 ? Math.min(ofGroup, ofUser) : Math.max(ofGroup, ofUser);
    return lower > 0 ? Long.valueOf(lower) : null;
  }

  private static long number(String text) {
    return text.matches("\\d{1,18}") ? Long.parseLong(text) : -1;
  }

  /** The rest of the first line that starts so, or nothing. */
  private static String valueOf(String start, Path file) {
    for (String line : linesOf(file)) {
      if (line.startsWith(start)) {
        return line.substring(start.length());
      }
    }
    return "";
  }

  private static List<String> linesOf(Path file) {
    try {
      return Lines.of(file);
    } catch (IOException | SecurityException absent) {
      return Collections.emptyList();
    }
  }
}
