package io.poolscope.diagnose;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.poolscope.model.DroppedFutures;
import io.poolscope.model.Figures;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RejectionSite;
import io.poolscope.model.RuleName;
import io.poolscope.model.RunState;
import io.poolscope.model.Settings;
import io.poolscope.model.Severity;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tasks are rejected, caller-runs included. */
final class Rejecting implements PoolRule {
  private static final int SECONDS = 15;
  private static final double CRITICAL_SHARE = 0.1;

  @Override
  public @Nullable FindingCandidate check(PoolSnapshot pool, RuleInput input) {
    if (pool.tasks.rejected == 0) {
      return null;
    }
    RecentHistory window = new RecentHistory(pool, SECONDS);
    // A pool's first moments can be missing from its history.
    boolean young = pool.history.size() < SECONDS;
    long rejected = young ? pool.tasks.rejected : Math.round(window.sum(p -> p.rejected));
    if (rejected == 0) {
      return null;
    }
    long submitted =
        Math.max(rejected, young ? pool.tasks.submitted : Math.round(window.sum(p -> p.submitted)));
    double share = (double) rejected / submitted;
    String policy = pool.settings.rejection;
    RejectionSite site = pool.lastRejection;
    Bottleneck bottleneck = input.bottleneck(pool);
    FindingCandidate candidate =
        new FindingCandidate(RuleName.REJECTING, pool.name)
            .steadied(0)
            .measuredBy("rejected", rejected)
            .with("rejectedShare", Phrases.rounded(share))
            .with("policy", policy)
            .with("thread", site == null ? null : site.thread)
            .about("task", site == null ? null : site.task)
            .with("submittedAt", site == null ? null : site.submittedAt);
    bottleneck.explain(candidate);
    String summary =
        Figures.counted(rejected, "task")
            + " rejected in the last "
            + SECONDS
            + " s, "
            + Figures.percent(share)
            + " of the "
            + Figures.number(submitted)
            + " submitted"
            + Phrases.optional(" (", policy, ")")
            + "."
            + lastOne(site, policy);
    if (pool.state != RunState.RUNNING || (site != null && site.afterShutdown)) {
      return candidate
          .severity(Severity.INFO)
          .says(summary + " The pool is shut down.", "Stop the submitters before the pool.");
    }
    if (policy != null && !Settings.POLICIES.contains(policy) && requeues(pool, window, rejected)) {
      return candidate
          .severity(Severity.INFO)
          .says(summary + " The handler puts them back in the queue.", "No task is lost.");
    }
    DroppedFutures.Fate fate = fateOfDropped(pool, input);
    if (fate != DroppedFutures.Fate.AWAITED
        && site != null
        && policy != null
        && policy.toLowerCase(Locale.ROOT).contains("discard")
        && LibraryTasks.areItsOwn(pool, site.task, input.samples)) {
      return candidate
          .severity(Severity.INFO)
          .says(
              summary + " A library drops tasks of its own here, by its own choice.",
              "None of the application's work was seen to be lost.");
    }
    if (fate == DroppedFutures.Fate.CANCELLED) {
      return candidate
          .severity(Severity.INFO)
          .says(
              summary + " Nobody waits for them, and their futures are cancelled later.",
              "No work is lost that somebody wanted.");
    }
    if (fate == DroppedFutures.Fate.UNDECIDED) {
      return candidate.tooEarly(summary + " Their futures may yet be cancelled.");
    }
    boolean callerRuns = "caller-runs".equals(policy);
    return candidate
        .severity(share >= CRITICAL_SHARE && !callerRuns ? Severity.CRITICAL : Severity.WARNING)
        .says(summary + bottleneck.sentence(), advice(pool, bottleneck, callerRuns));
  }

  /** The worst among the pool's. A task with no future is simply lost. */
  private static DroppedFutures.Fate fateOfDropped(PoolSnapshot pool, RuleInput input) {
    List<DroppedFutures> dropped =
        input.snapshot.droppedFutures.stream()
            .filter(each -> each.pool.equals(pool.name))
            .collect(Collectors.toList());
    DroppedFutures.Fate worst =
        dropped.stream()
            .map(each -> each.fate)
            .min(Comparator.naturalOrder())
            .orElse(DroppedFutures.Fate.LOST);
    boolean coversAll =
        dropped.stream().mapToLong(each -> each.count).sum() >= 0.9 * pool.tasks.rejected - 1;
    return coversAll || worst == DroppedFutures.Fate.AWAITED ? worst : DroppedFutures.Fate.LOST;
  }

  private static String lastOne(@Nullable RejectionSite site, @Nullable String policy) {
    if (site == null) {
      return "";
    }
    String task = site.task + Phrases.optional(", submitted at ", site.submittedAt, "");
    return "caller-runs".equals(policy)
        ? " The calling thread, " + site.thread + ", had to run " + task + "."
        : " The last was " + task + ", on " + site.thread + ".";
  }

  /** Most of the rejected tasks still reached a worker or the queue. */
  private static boolean requeues(PoolSnapshot pool, RecentHistory window, long rejected) {
    double lost;
    if (pool.history.size() < SECONDS) {
      int inside = PoolLoad.orZero(pool.queue.size) + PoolLoad.orZero(pool.threads.active);
      lost = (double) (pool.tasks.submitted - pool.tasks.completed - inside);
    } else {
      RecentHistory before = new RecentHistory(pool, SECONDS + 1);
      lost =
          window.sum(p -> p.submitted)
              - window.sum(p -> p.completed)
              - before.rise(p -> p.queued + p.active);
    }
    return lost < rejected / 2.0;
  }

  private static String advice(PoolSnapshot pool, Bottleneck bottleneck, boolean callerRuns) {
    RecentHistory window = new RecentHistory(pool, 5);
    boolean bursts =
        window.mean(p -> p.active) < 0.7 * PoolLoad.orZero(pool.threads.ceiling)
            && !bottleneck.moreThreadsAreUseless();
    return (callerRuns ? "If that thread serves I/O, all its connections stall meanwhile. " : "")
        + (bursts || !bottleneck.isSampled()
            ? "The pool is too small for its bursts: give it a longer queue or more threads."
                + bottleneck.howToGrow()
                + bottleneck.sizeProperty()
            : bottleneck.advice());
  }
}
