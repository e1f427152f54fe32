package io.poolscope.diagnose;

import io.poolscope.model.Cause;
import io.poolscope.model.CpuUse;
import io.poolscope.model.Figures;
import io.poolscope.model.JvmState;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Profile;
import io.poolscope.model.RuleName;
import io.poolscope.model.ThreadGroupSnapshot;
import io.poolscope.model.TimeShare;
import java.util.List;

/**
 * The JVM as a whole is at a limit, or has threads that are not looked at, so that no all-clear can
 * be given.
 */
final class BusyJvm implements Rule {
  private static final double FULL_CORES = 0.92;
  private static final long FULL_MILLIS = 5000;

  private long notFullAt;

  @Override
  public void check(RuleInput input, List<FindingCandidate> out) {
    JvmState jvm = input.samples.jvm;
    JvmLimit limit = JvmLimit.of(jvm);
    long now = input.snapshot.observedMillis;
    CpuUse cpu = jvm.cpu;
    if (cpu == null || PoolLoad.orZero(cpu.usedCores) < FULL_CORES * cpu.cores) {
      notFullAt = now;
    }
    if (limit != null && limit != JvmLimit.GC && !JvmLimit.isAfterOneStop(jvm)) {
      out.add(
          candidate("limit").unclear(limit.sentence(jvm) + busiest(input) + " " + limit.advice));
    } else if (cpu != null && now - notFullAt >= FULL_MILLIS) {
      out.add(
          candidate("limit")
              .unclear(
                  "It uses "
                      + Figures.cores(cpu.usedCores)
                      + " of its "
                      + Figures.cores(cpu.cores)
                      + " cores."
                      + busiest(input)
                      + " Whether callers wait for that cannot be seen: look at their response times, and at a CPU profile."));
    }
    if (input.samples.census.hasUnlistedThreads) {
      out.add(
          candidate("virtual")
              .unclear(
                  "With jdk.trackAllThreads=false, the virtual threads that no executor started cannot be listed. Start it without that property."));
    }
  }

  private static FindingCandidate candidate(String key) {
    return new FindingCandidate(RuleName.SATURATED, JvmState.NAME).key(key);
  }

  /** A sentence with a space before it on the row that takes most CPU, or nothing. */
  private static String busiest(RuleInput input) {
    String sentence = "";
    double most = 0.1;
    for (ThreadGroupSnapshot group : input.samples.census.groups) {
      if (PoolLoad.orZero(group.cpuCores) > most) {
        most = PoolLoad.orZero(group.cpuCores);
        sentence = onCpu(group.name, group.time);
      }
    }
    for (PoolSnapshot pool : input.pools) {
      Profile profile = input.samples.profile(pool.name);
      double cores = profile.share(Cause.CPU) * new RecentHistory(pool, 5).mean(p -> p.active);
      if (cores > most) {
        most = cores;
        sentence = onCpu(pool.name, profile.time);
      }
    }
    return sentence;
  }

  private static String onCpu(String row, List<TimeShare> time) {
    TimeShare place =
        time.stream().filter(part -> part.cause == Cause.CPU).findFirst().orElse(null);
    return " The busiest threads are those of "
        + row
        + Phrases.optional(", in ", place == null ? null : place.frame, "")
        + ".";
  }
}
