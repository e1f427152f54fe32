package io.poolscope.meter;

import io.poolscope.model.CpuUse;
import io.poolscope.model.JvmState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the JVM's use of the CPU, and the time that it loses. One thread calls it, once a tick. */
public final class JvmMeter {
  private static final long LIMITS_VALID_MILLIS = 30_000;
  private static final long PAUSES_KEPT_MILLIS = 300_000;
  private static final long NOTABLE_PAUSE_MILLIS = 50;
  private static final double FULL_CORES = 0.85;
  private static final double IDLE_CORES = 0.05;
  private static final long IDLE_VALID_MILLIS = 3500;

  private final ProcessClocks clocks;
  private final Cgroup cgroup;
  private final RecentRate cpu = new RecentRate(5000);
  private final RecentRate cpuInTick = new RecentRate(0);
  private final RecentRate gc = new RecentRate(10_000);
  private final RecentRate stalls = new RecentRate(60_000);
  private final RecentRate throttling = new RecentRate(10_000);

  /** Each one's end, its time in collection and its stall. */
  private final Deque<long[]> pauses = new ArrayDeque<>();

  private long @Nullable [] quota;
  private @Nullable Long threadLimit;
  private long limitsAt = -LIMITS_VALID_MILLIS;
  private long gcBefore = -1;
  private long overdueBefore;
  private long stallMillis;
  private JvmState last = JvmState.UNKNOWN;
  private long readAt;

  public JvmMeter() {
    this(ProcessClocks.best(), Cgroup.own());
  }

  JvmMeter(ProcessClocks clocks, Cgroup cgroup) {
    this.clocks = clocks;
    this.cgroup = cgroup;
  }

  /**
   * The overdue time is how long, in all, the agent's own thread could not run when it was due to.
   */
  public JvmState read(long now, long overdueMillis) {
    // To give the process's CPU time, the kernel visits every thread.
    boolean isIdle =
        last.cpu != null
            && last.cpu.usedCores != null
            && last.cpu.usedCores < IDLE_CORES
            && last.pauses.isEmpty();
    if (!isIdle || overdueMillis != overdueBefore || now - readAt >= IDLE_VALID_MILLIS) {
      last = readAnew(now, overdueMillis);
      readAt = now;
    }
    return last;
  }

  private JvmState readAnew(long now, long overdueMillis) {
    if (now - limitsAt >= LIMITS_VALID_MILLIS) {
      quota = cgroup.quota();
      threadLimit = cgroup.threadLimit();
      limitsAt = now;
    }
    long[] limit = quota;
    // The JVM rounds a quota up to whole cores, and an old one does not see it at all.
    int processors = Runtime.getRuntime().availableProcessors();
    double allowed = limit == null ? Double.POSITIVE_INFINITY : (double) limit[0] / limit[1];
    double cores = Math.min(allowed, processors);

    long cpuNanos = clocks.cpuNanos();
    long gcMillis = clocks.gcMillis();
    Double lately = cpuInTick.add(now, cpuNanos);
    notePause(now, gcMillis, overdueMillis, lately != null && lately / 1e6 >= FULL_CORES * cores);

    Double used = cpu.add(now, cpuNanos);
    Double periods = throttling.add(now, limit == null ? -1 : cgroup.throttledPeriods());
    List<JvmState.Pause> recent = new ArrayList<>();
    pauses.forEach(pause -> recent.add(new JvmState.Pause(now - pause[0], pause[1], pause[2])));
    return new JvmState(
        share(gc.add(now, gcMillis)),
        share(stalls.add(now, stallMillis)),
        share(periods == null || limit == null ? null : Double.valueOf(periods * limit[1] / 1000)),
        new CpuUse(cores, allowed <= processors, used == null ? null : Double.valueOf(used / 1e6)),
        threadLimit,
        recent);
  }

  /** With every core in use the process runs, and only this thread has had to wait for its turn. */
  private void notePause(long now, long gcMillis, long overdueMillis, boolean coresWereFull) {
    long collecting = gcBefore < 0 ? 0 : Math.max(0, gcMillis - gcBefore);
    long stall = coresWereFull ? 0 : Math.max(0, overdueMillis - overdueBefore - collecting);
    gcBefore = gcMillis;
    overdueBefore = overdueMillis;
    stallMillis += stall;
    if (collecting + stall >= NOTABLE_PAUSE_MILLIS) {
      pauses.add(new long[] {now, collecting, stall});
    }
    pauses.removeIf(pause -> now - pause[0] > PAUSES_KEPT_MILLIS);
  }

  private static @Nullable Double share(@Nullable Double rate) {
    return rate == null ? null : Double.valueOf(Math.min(1, rate));
  }
}
