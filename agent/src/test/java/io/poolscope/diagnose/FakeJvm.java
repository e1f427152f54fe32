package io.poolscope.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.model.ApplicationPackages;
import io.poolscope.model.AwaitedTask;
import io.poolscope.model.Census;
import io.poolscope.model.CpuUse;
import io.poolscope.model.Deadlock;
import io.poolscope.model.Finding;
import io.poolscope.model.Framework;
import io.poolscope.model.JvmState;
import io.poolscope.model.PoolWork;
import io.poolscope.model.Profile;
import io.poolscope.model.Samples;
import io.poolscope.model.Severity;
import io.poolscope.model.Snapshot;
import io.poolscope.model.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Fake pools and a fake clock around a real diagnosis. */
public final class FakeJvm {
  public final Diagnosis diagnosis = new Diagnosis();
  final Map<Long, AwaitedTask> awaited = new HashMap<>();
  public CpuUse cpu = new CpuUse(8, false, 1.0);
  boolean mainEnded;
  Framework framework = Framework.NONE;
  double gcShare;
  Double throttledShare;
  final List<Deadlock> deadlocks = new ArrayList<>();
  private final List<FakeGroup> groups = new ArrayList<>();
  private final Map<Long, Long> stalls = new TreeMap<>();
  public Snapshot snapshot;
  public Samples samples;
  private final List<FakePool> pools = new ArrayList<>();
  private long now;

  public FakePool pool(String name, int threads) {
    FakePool pool = new FakePool(name, threads);
    pools.add(pool);
    return pool;
  }

  FakeGroup group(String name, int threads) {
    FakeGroup group = new FakeGroup(name, threads);
    groups.add(group);
    return group;
  }

  /** The JVM has just stood still for this long. */
  void stalled(long millis) {
    stalls.put(now, millis);
  }

  private List<JvmState.Pause> pauses() {
    List<JvmState.Pause> pauses = new ArrayList<>();
    stalls.forEach((at, millis) -> pauses.add(new JvmState.Pause(now - at, 0, millis)));
    for (long ago = 0; gcShare > 0 && ago < now; ago += 1000) {
      pauses.add(new JvmState.Pause(ago, Math.round(1000 * gcShare), 0));
    }
    return pauses;
  }

  private Set<String> queueing() {
    return snapshot.pools.stream()
        .filter(pool -> PoolLoad.waiting(pool) > 0)
        .map(pool -> pool.name)
        .collect(Collectors.toSet());
  }

  Verdict verdict(int seconds) {
    pass(seconds);
    return Verdict.of(diagnosis.findings(false), diagnosis.doubts());
  }

  /** Returns the findings above info at the end. */
  public List<Finding> pass(int seconds) {
    for (int i = 0; i < seconds; i++) {
      now += 1000;
      snapshot =
          new Snapshot(
              now,
              now,
              pools.stream().map(FakePool::second).toList(),
              List.of(),
              List.of(),
              List.of());
      Map<String, Profile> profiles = new HashMap<>();
      pools.forEach(pool -> profiles.put(pool.name, pool.profile()));
      samples =
          new Samples(
              profiles,
              new PoolWork(Map.of(), queueing(), false),
              awaited,
              mainEnded,
              List.of(),
              new Census(
                  groups.stream().map(FakeGroup::second).toList(),
                  Map.of(),
                  deadlocks,
                  40,
                  0,
                  10,
                  0,
                  true,
                  false),
              new JvmState(gcShare, 0.0, throttledShare, cpu, null, pauses()),
              framework,
              ApplicationPackages.UNKNOWN);
      diagnosis.accept(snapshot.with(samples));
    }
    return diagnosis.findings(false).stream().filter(f -> f.severity != Severity.INFO).toList();
  }

  void staysQuiet(int seconds) {
    for (int i = 0; i < seconds; i++) {
      assertThat(pass(1)).extracting(f -> f.id + ": " + f.summary).isEmpty();
    }
  }

  /** The one alarm that holds after this many seconds. */
  Finding alarm(String rule, int seconds) {
    List<Finding> alarms = pass(seconds);
    assertThat(alarms).extracting(f -> f.rule).containsExactly(rule);
    assertThat(alarms.get(0).summary + alarms.get(0).advice).doesNotContain("null", "NaN", "∞");
    return alarms.get(0);
  }
}
