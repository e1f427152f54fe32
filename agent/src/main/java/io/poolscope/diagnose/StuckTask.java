package io.poolscope.diagnose;

import io.poolscope.model.Activity;
import io.poolscope.model.Cause;
import io.poolscope.model.Figures;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import io.poolscope.model.TaskTypeSnapshot;
import io.poolscope.model.WorkerSample;
import io.poolscope.model.WorkerSnapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One task runs far longer than its kind does. One finding covers a type's stuck workers. */
final class StuckTask implements Rule {
  private static final long NOTICED_MILLIS = 2000;
  private static final long WATCHED_MILLIS = 8000;
  private static final long WITH_HISTORY_MILLIS = 10_000;
  private static final long WITHOUT_HISTORY_MILLIS = 20_000;
  private static final int RUNS_FOR_HISTORY = 5;

  @Override
  public void check(RuleInput input, List<FindingCandidate> out) {
    for (PoolSnapshot pool : input.pools) {
      if (PoolLoad.orZero(pool.threads.active) > 0) {
        check(pool, input, out);
      }
    }
  }

  private static void check(PoolSnapshot pool, RuleInput input, List<FindingCandidate> out) {
    Map<String, List<WorkerSnapshot>> byType = new LinkedHashMap<>();
    for (WorkerSnapshot worker : pool.workers) {
      if (PoolLoad.age(worker) >= NOTICED_MILLIS && isUnusual(pool, worker, input)) {
        byType.computeIfAbsent(Phrases.task(worker.task), name -> new ArrayList<>()).add(worker);
      }
    }
    for (List<WorkerSnapshot> workers : byType.values()) {
      WorkerSnapshot first = workers.get(0);
      long limit = limitMillis(pool, PoolLoad.type(pool, first.task));
      workers.removeIf(worker -> stuckMillis(pool, worker, input) < limit);
      FindingCandidate candidate =
          new FindingCandidate(RuleName.STUCK_TASK, pool.name)
              .key(first.task)
              .about("task", first.task);
      if (workers.isEmpty()) {
        out.add(candidate.tooEarly(age(first) + ", which may be normal for it."));
      } else {
        WorkerSnapshot oldest = Collections.max(workers, Comparator.comparingLong(PoolLoad::age));
        out.add(describe(candidate, pool, oldest, workers.size(), input));
      }
    }
  }

  private static boolean runsOneJob(PoolSnapshot pool) {
    return !pool.kind.has(Trait.RUNS_MANY_JOBS_IN_A_TASK);
  }

  private static boolean hasHistory(PoolSnapshot pool, @Nullable TaskTypeSnapshot type) {
    return runsOneJob(pool)
        && type != null
        && type.longestRunMillis != null
        && type.tasks.completed >= RUNS_FOR_HISTORY
        && !type.name.equals(PoolSnapshot.OTHER);
  }

  /** One run that hung and then ended must not hide the next, so recent runs count first. */
  private static double usualMillis(@Nullable TaskTypeSnapshot type) {
    if (type == null) {
      return 0;
    }
    return type.runTime.samples >= 100
        ? PoolLoad.orZero(type.runTime.p99Millis)
        : PoolLoad.orZero(type.longestRunMillis);
  }

  private static long limitMillis(PoolSnapshot pool, @Nullable TaskTypeSnapshot type) {
    return Math.max(
        hasHistory(pool, type) ? WITH_HISTORY_MILLIS : WITHOUT_HISTORY_MILLIS,
        Math.round(5 * usualMillis(type)));
  }

  private static boolean isUnusual(PoolSnapshot pool, WorkerSnapshot worker, RuleInput input) {
    WorkerSample sample = input.sample(pool, worker);
    long age = PoolLoad.age(worker);
    // Until it has been watched for a while, a task cannot be cleared as a loop.
    boolean unknown =
        sample == null ? age < WITHOUT_HISTORY_MILLIS : !sample.lifelong && age < WATCHED_MILLIS;
    long stuck = unknown ? input.ownMillis(age, Cause.UNKNOWN) : stuckMillis(pool, worker, input);
    return stuck >= NOTICED_MILLIS && stuck >= 2 * usualMillis(PoolLoad.type(pool, worker.task));
  }

  /** With no history, a task that wakes, works and waits again is taken for a life-long loop. */
  private static long stuckMillis(PoolSnapshot pool, WorkerSnapshot worker, RuleInput input) {
    WorkerSample sample = input.sample(pool, worker);
    if (sample == null || sample.activity.has(Activity.Mark.OWN_LOOP)) {
      return 0;
    }
    if (hasHistory(pool, PoolLoad.type(pool, worker.task))
        || (sample.alwaysOnCpu
            && runsOneJob(pool)
            && !(sample.varied && PoolLoad.isOneBatch(pool)))) {
      return input.ownMillis(PoolLoad.age(worker), sample.activity.cause);
    }
    boolean rests = sample.lifelong && sample.activity.looksLikeRest();
    return sample.activity.awaitsWork || rests
        ? 0
        : input.ownMillis(sample.stillMillis, sample.activity.cause);
  }

  private static String age(WorkerSnapshot worker) {
    return Phrases.task(worker.task)
        + " has run on "
        + worker.thread
        + " for "
        + (worker.runningAtLeast ? "at least " : "")
        + Figures.duration(PoolLoad.age(worker));
  }

  private static FindingCandidate describe(
      FindingCandidate candidate,
      PoolSnapshot pool,
      WorkerSnapshot oldest,
      int stuck,
      RuleInput input) {
    WorkerSample sample = Objects.requireNonNull(input.sample(pool, oldest));
    TaskTypeSnapshot type = PoolLoad.type(pool, oldest.task);
    Chain chain = input.chain(pool.name, sample, stuck);

    String awaited = sample.activity.awaitedPool;
    if (awaited != null && !awaited.equals(pool.name)) {
      candidate.otherPools.add(awaited);
    }
    boolean holdsUpOthers = PoolLoad.waiting(pool) > 0;
    if (holdsUpOthers && stuck >= PoolLoad.orZero(pool.threads.size)) {
      candidate.severity(Severity.CRITICAL);
    } else if (!holdsUpOthers
        && !hasHistory(pool, type)
        && sample.activity.looksLikeRest()
        && !sample.activity.awaitsEndOfChild()) {
      candidate.severity(Severity.INFO);
    }
    String summary =
        age(oldest)
            + (hasHistory(pool, type)
                ? ", where its kind takes up to " + Figures.duration(usualMillis(type))
                : "")
            + ". It is "
            + Phrases.doingAndWhy(sample.activity)
            + "."
            + ChainText.of(chain)
            + (stuck > 1 ? " " + stuck + " workers are stuck in this kind of task." : "");
    return candidate
        .steadied(0)
        .with("thread", oldest.thread)
        .measuredBy("runningMillis", oldest.runningMillis)
        .with("workers", stuck)
        .at(chain)
        .says(
            summary, input.onHang(chain) + " If it is meant to run this long, ignore it by name.");
  }
}
