package io.poolscope.diagnose;

import static java.util.Collections.emptyList;

import io.poolscope.model.BusyThreads;
import io.poolscope.model.Cause;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.RuleSettings;
import io.poolscope.model.Samples;
import io.poolscope.model.Severity;
import io.poolscope.model.Snapshot;
import io.poolscope.model.TestTraces;
import io.poolscope.model.ThreadPlace;
import io.poolscope.model.WorkerSample;
import io.poolscope.model.WorkerSnapshot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** All that a rule may look at. */
final class RuleInput {
  final Snapshot snapshot;
  final Samples samples;
  final RuleSettings settings;

  /** Without the row that sums unrelated pools, and without the many that are at rest. */
  final List<PoolSnapshot> pools = new ArrayList<>();

  /** Event loops and carriers, which are not among those. */
  final List<PoolSnapshot> sampledPools = new ArrayList<>();

  /** What the configuration has hidden: one key for each finding. */
  final Set<Object> ignored = new HashSet<>();

  private final FindingTracker tracker;
  private @Nullable ChainSearch chains;

  RuleInput(Snapshot snapshot, RuleSettings settings, FindingTracker tracker) {
    this.snapshot = snapshot;
    this.samples = snapshot.samples;
    this.settings = settings;
    this.tracker = tracker;
    Set<String> inQuestion = tracker.pools();
    for (PoolSnapshot pool : snapshot.pools) {
      boolean matters =
          !isAtRest(pool) || samples.onlyPoolsKeepJvmAlive || inQuestion.contains(pool.name);
      if (!pool.isCounted()) {
        sampledPools.add(pool);
      } else if (matters && !pool.name.equals(PoolSnapshot.OTHER)) {
        pools.add(pool);
      }
    }
  }

  private static boolean isAtRest(PoolSnapshot pool) {
    return PoolLoad.orZero(pool.threads.active) == 0
        && PoolLoad.orZero(pool.queue.size) == 0
        && pool.instances.stopping == 0
        && pool.perSecond != null
        && pool.perSecond.submitted + pool.perSecond.completed == 0;
  }

  /** The severity of the rule's open finding, so that it can stay open on weaker evidence. */
  @Nullable Severity open(RuleName rule, PoolSnapshot pool) {
    return open(rule, pool.name);
  }

  @Nullable Severity open(RuleName rule, String row) {
    return tracker.openSeverity(FindingCandidate.id(rule, row));
  }

  @Nullable Severity open(FindingCandidate candidate) {
    return tracker.openSeverity(candidate.id);
  }

  /** The last stack of the task that the worker runs now. */
  @Nullable WorkerSample sample(PoolSnapshot pool, WorkerSnapshot worker) {
    WorkerSample sample = samples.profile(pool.name).workers.get(worker.threadId);
    return sample != null && worker.busy && sample.run == worker.run ? sample : null;
  }

  /** Mostly those whose tasks hold the workers that the finding is about. */
  List<String> testsBehind(FindingCandidate candidate) {
    if (candidate.rule == RuleName.POOL_LEAK) {
      return TestTraces.union(
          snapshot.tests.makers.getOrDefault(candidate.pool, emptyList()), emptyList());
    }
    if (candidate.rule == RuleName.REJECTING) {
      return snapshot.tests.rejected.getOrDefault(candidate.pool, emptyList());
    }
    PoolSnapshot pool = snapshot.tests.running.isEmpty() ? null : snapshot.pool(candidate.pool);
    Object task = candidate.evidence.get("task");
    Set<String> tests = new TreeSet<>();
    for (int i = 0; pool != null && i < pool.workers.size(); i++) {
      WorkerSnapshot worker = pool.workers.get(i);
      String test = snapshot.tests.running.get(worker.threadId);
      if (test != null && worker.busy && (task == null || task.equals(worker.task))) {
        tests.add(test);
      }
    }
    return new ArrayList<>(tests);
  }

  Bottleneck bottleneck(PoolSnapshot pool) {
    return new Bottleneck(pool, samples, chains());
  }

  Chain chain(String row, ThreadPlace place) {
    return chains()
        .from(row, new BusyThreads(place.activity, place.holder, place.threads), place.parts);
  }

  Chain chain(String row, WorkerSample sample, int workers) {
    return chains().from(row, new BusyThreads(sample.activity, sample.holder, workers));
  }

  ChainSearch chains() {
    if (chains == null) {
      chains = new ChainSearch(samples);
    }
    return chains;
  }

  String onHang(Chain chain) {
    return RootAdvice.onHang(chain, samples.framework);
  }

  /** How much of the time that has just passed is a thread's own doing, and not the whole JVM's. */
  long ownMillis(long millis, Cause cause) {
    // A loop that never ends is throttled too, so throttling may delay its finding but not prevent
    // it.
    double throttled = cause == Cause.CPU ? 0.8 * PoolLoad.orZero(samples.jvm.throttledShare) : 0;
    return Math.round(samples.jvm.runnableMillisOf(millis) * (1 - throttled));
  }

  /** Whether the JVM as a whole explains why things are slow. */
  boolean isJvmHeldUp() {
    return JvmLimit.of(samples.jvm) != null;
  }
}
