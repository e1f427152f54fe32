package io.poolscope.diagnose;

import io.poolscope.model.AwaitedTask;
import io.poolscope.model.Figures;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.RunState;
import io.poolscope.model.Severity;
import io.poolscope.model.WorkerSample;
import io.poolscope.model.WorkerSnapshot;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A pool was shut down and does not terminate, or it keeps the JVM alive after main ended. */
final class ShutdownStuck implements PoolRule {
  private static final int QUIET_SECONDS = 10;

  @Override
  public @Nullable FindingCandidate check(PoolSnapshot pool, RuleInput input) {
    if (!input.samples.awaited.isEmpty()) {
      for (WorkerSnapshot worker : pool.workers) {
        AwaitedTask awaited = input.samples.awaited.get(worker.threadId);
        if (awaited != null && awaited.link == AwaitedTask.Link.OWN_TERMINATION) {
          return awaitsItself(pool, worker, input.sample(pool, worker));
        }
      }
    }
    Long stopping = pool.instances.stoppingMillis;
    if (stopping != null) {
      return doesNotEnd(pool, stopping, input);
    }
    return input.samples.onlyPoolsKeepJvmAlive && pool.keepsJvmAlive && isIdle(pool)
        ? outlivesMain(pool, input)
        : null;
  }

  private static FindingCandidate suspect(PoolSnapshot pool) {
    return new FindingCandidate(RuleName.SHUTDOWN_STUCK, pool.name)
        .with("createdBy", pool.createdBy);
  }

  private static FindingCandidate awaitsItself(
      PoolSnapshot pool, WorkerSnapshot worker, @Nullable WorkerSample sample) {
    String frame = sample == null ? null : sample.activity.frame;
    return suspect(pool)
        .severity(Severity.CRITICAL)
        .steadied(2)
        .about("task", worker.task)
        .with("thread", worker.thread)
        .with("frame", frame)
        .says(
            Phrases.task(worker.task)
                + " awaits the termination of its own pool"
                + Phrases.optional(" in ", frame, "")
                + ", which cannot come until that task ends.",
            "Call awaitTermination or close from a thread outside the pool.");
  }

  private static @Nullable FindingCandidate doesNotEnd(
      PoolSnapshot pool, long stopping, RuleInput input) {
    // In a row of several pools, the others' work says nothing about this one.
    boolean working =
        pool.instances.running == 0
            && new RecentHistory(pool, QUIET_SECONDS).sum(p -> p.completed) > 0;
    if (stopping < 2000 || working || (pool.instances.running == 0 && !PoolLoad.overruns(pool))) {
      return null;
    }
    String summary = "The pool was shut down " + Figures.duration(stopping) + " ago";
    if (stopping < QUIET_SECONDS * 1000L) {
      return suspect(pool).tooEarly(summary + ", and may yet terminate.");
    }
    summary += " and has not terminated.";
    FindingCandidate candidate = suspect(pool).steadied(0).measuredBy("stoppingMillis", stopping);
    if (pool.state == RunState.TIDYING) {
      return candidate.says(
          summary + " Its terminated() method has not returned.",
          "Do not block in terminated(): it runs under the pool's main lock.");
    }
    WorkerSnapshot oldest =
        pool.workers.stream()
            .filter(worker -> worker.busy)
            .max(Comparator.comparingLong(PoolLoad::age))
            .orElse(null);
    if (oldest == null) {
      return candidate.says(
          summary
              + " "
              + Figures.counted(PoolLoad.orZero(pool.queue.size), "task")
              + " still queued.",
          "A scheduler waits for its delayed tasks. Call shutdownNow, or"
              + " setExecuteExistingDelayedTasksAfterShutdownPolicy(false).");
    }
    WorkerSample sample = input.sample(pool, oldest);
    // Submit, shut down and await is how a batch runs, and its one long task may be at work.
    boolean atWork =
        pool.state == RunState.SHUTDOWN
            && sample != null
            && !sample.lifelong
            && sample.stillMillis < QUIET_SECONDS * 1000L / 2;
    return candidate
        .severity(atWork ? Severity.INFO : Severity.WARNING)
        .about("task", oldest.task)
        .with("thread", oldest.thread)
        .with("frame", sample == null ? null : sample.activity.frame)
        .says(
            summary
                + " "
                + Phrases.task(oldest.task)
                + " still runs on "
                + oldest.thread
                + (sample == null ? "." : ", " + Phrases.doing(sample.activity) + "."),
            pool.state == RunState.STOP
                ? "The task ignores interrupts. Make it stop on one, or close what it is reading."
                : "shutdown does not interrupt a task. Follow it with awaitTermination and then"
                    + " shutdownNow.");
  }

  private static boolean isIdle(PoolSnapshot pool) {
    return PoolLoad.orZero(pool.threads.active) == 0
        && PoolLoad.orZero(pool.queue.size) <= PoolLoad.orZero(pool.queue.cancelled)
        && new RecentHistory(pool, 3).sum(p -> p.submitted) == 0;
  }

  private static FindingCandidate outlivesMain(PoolSnapshot pool, RuleInput input) {
    boolean endsByItself =
        PoolLoad.orZero(pool.settings.core) == 0
            || Boolean.TRUE.equals(pool.settings.allowCoreTimeout);
    boolean serving = false;
    for (PoolSnapshot other : input.snapshot.pools) {
      serving |= other.keepsJvmAlive && !isIdle(other);
    }
    return suspect(pool)
        .severity(endsByItself || serving ? Severity.INFO : Severity.WARNING)
        .steadied(6)
        .says(
            "Main has ended, and this idle pool's threads keep the JVM alive"
                + (endsByItself ? " until their keep-alive time passes." : "."),
            "If the program should exit, shut down the pool"
                + Phrases.optional(" made at ", pool.createdBy, "")
                + ", or make its threads daemons.");
  }
}
