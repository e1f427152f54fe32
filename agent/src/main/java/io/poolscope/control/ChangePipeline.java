package io.poolscope.control;

import static io.poolscope.model.ChangeRefused.Why.CONTROL_OFF;
import static io.poolscope.model.ChangeRefused.Why.IMPOSSIBLE;
import static io.poolscope.model.ChangeRefused.Why.INVALID;
import static io.poolscope.model.ChangeRefused.Why.UNKNOWN;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.poolscope.control.editor.PoolEditor;
import io.poolscope.log.Log;
import io.poolscope.model.Author;
import io.poolscope.model.Change;
import io.poolscope.model.ChangeRefused;
import io.poolscope.model.ChangeRequest;
import io.poolscope.model.ChangeSource;
import io.poolscope.model.Changes;
import io.poolscope.model.ConfiguredSettings;
import io.poolscope.model.Control;
import io.poolscope.model.CountedNames;
import io.poolscope.model.RunState;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.model.Snapshot;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.LivePools;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one path of every change. It knows pools by id, and holds them only while a job runs. */
public final class ChangePipeline implements Control {
  static final String OFF = "Control is off: the agent runs with control=off, or a bad option.";

  private static final int MAX_PENDING = 200;
  private static final int MAX_NAMES_OFFERED = 20;

  private final LivePools pools;
  private final AuditFile audit;
  private final PoolEditor editor;
  private final boolean allowed;
  private final ChangeLog log = new ChangeLog();
  private final ChangeNotifier notifier;
  private final PoolJobs jobs;
  private final ChangeCommitter committer;
  private final ChangeReverter reverter;
  private final ConfiguredPools configured;
  private final ControlReconciler reconciler;
  private volatile boolean leaving;

  public ChangePipeline(
      LivePools pools, PoolEditor editor, AuditFile audit, ThreadFactory threads, boolean allowed) {
    this.pools = pools;
    this.audit = audit;
    this.editor = editor;
    this.allowed = allowed;
    notifier = new ChangeNotifier(threads);
    jobs = new PoolJobs(threads);
    committer = new ChangeCommitter(editor, audit, log, notifier);
    reverter = new ChangeReverter(log, committer);
    configured = new ConfiguredPools(log, committer, allowed);
    reconciler = new ControlReconciler(threads, jobs, log, committer, reverter, configured);
  }

  @Override
  public Change change(ChangeRequest request) {
    admit(request.author);
    if (request.settings.equals(Settings.NONE)) {
      throw new ChangeRefused(INVALID, "No setting is given, such as core, max or queueCapacity.");
    }
    Long millis = request.forMillis;
    ChangeRequest.requireTimeLimit(millis);
    if (millis != null && log.pending().size() >= MAX_PENDING) {
      throw new ChangeRefused(
          IMPOSSIBLE, MAX_PENDING + " temporary changes are in force. Revert one first.");
    }
    List<LivePool> targets = running(request.pool);
    return jobs.call(
        targets,
        job -> {
          ChangeDraft draft = plan(request, targets);
          return request.dryRun || draft.steps.isEmpty()
              ? draft.toChange(null)
              : committer.commit(draft, job);
        });
  }

  private ChangeDraft plan(ChangeRequest request, List<LivePool> targets) {
    LivePool newest = targets.get(targets.size() - 1);
    ChangeDraft draft = new ChangeDraft(request.pool, request.author, PoolEditor.settings(newest));
    Set<String> risks = new LinkedHashSet<>();
    if (targets.size() > 1) {
      risks.add("The name stands for " + targets.size() + " pools, and each would change.");
    }
    for (LivePool pool : targets) {
      Settings from = committer.current(pool);
      ChangeChecks.requireExpected(pool, from, request.expected);
      Settings asked = Setting.overlay(from, request.settings);
      ChangeChecks.requireInRange(pool, from, asked);
      ChangeChecks.requirePossible(pool, from, asked);
      PoolChange step =
          committer.inForce.add(committer.owners.key(pool), from, request.settings, Settings.NONE);
      risks.addAll(PoolEditor.risks(pool, from, step.after));
      draft.warnings.addAll(PoolEditor.warnings(pool, from, step.after));
      if (request.author.source != ChangeSource.TUNE) {
        draft.warnings.addAll(
            OverlapWarnings.ofNew(committer.inForce, step, request.forMillis != null));
      }
      draft.add(pool, step);
    }
    if (draft.steps.isEmpty()) {
      draft.warnings.add(request.pool + " has these settings already, so nothing changes.");
    } else {
      ChangeChecks.requireForce(newest, risks, request.force);
      draft.warnings.addAll(risks);
      draft.forMillis = request.forMillis;
    }
    return draft;
  }

  private List<LivePool> running(String name) {
    List<LivePool> named = pools.named(name);
    named = named.isEmpty() ? pools.named(CountedNames.withoutNumber(name)) : named;
    List<LivePool> running =
        named.stream().filter(pool -> pool.read().state == RunState.RUNNING).collect(toList());
    if (!running.isEmpty()) {
      return running;
    }
    if (!named.isEmpty()) {
      throw ChangeChecks.refusal(IMPOSSIBLE, name, "It has been shut down.");
    }
    String names =
        pools.all().stream()
            .map(LivePool::name)
            .distinct()
            .limit(MAX_NAMES_OFFERED)
            .collect(joining(", "));
    throw new ChangeRefused(
        UNKNOWN,
        "No pool named \""
            + name
            + "\" is running."
            + (names.isEmpty() ? "" : " The pools include " + names + "."));
  }

  @Override
  public Change revert(long id, Author author) {
    admit(author);
    ChangeLogEntry entry = log.find(id);
    if (entry == null) {
      throw new ChangeRefused(UNKNOWN, "There is no change " + id + " in the change log.");
    }
    List<LivePool> reached = reverter.poolsOf(entry, pools.all());
    return jobs.call(reached, job -> reverter.revert(entry, reached, author));
  }

  @Override
  public @Nullable Settings withdraw(long id, Author author) {
    ChangeLogEntry entry = log.find(id);
    if (entry == null) {
      return null;
    }
    List<LivePool> reached = reverter.poolsOf(entry, pools.all());
    try {
      Change unused =
          jobs.call(
              reached,
              job -> {
                reverter.expire(entry, reached, author);
                return entry.change;
              });
    } catch (ChangeRefused busy) {
      entry.dueNanos = System.nanoTime();
      throw busy;
    }
    if (entry.isPending()) {
      throw new ChangeRefused(IMPOSSIBLE, String.valueOf(entry.overdue));
    }
    return reached.isEmpty() ? null : PoolEditor.settings(reached.get(reached.size() - 1));
  }

  @Override
  public void admit(Author author) {
    if (!allowed) {
      throw new ChangeRefused(CONTROL_OFF, OFF);
    }
    if (leaving) {
      throw new ChangeRefused(ChangeRefused.Why.UNAVAILABLE, "The agent is leaving.");
    }
    if (author.reason != null && author.reason.length() > Author.MAX_REASON_CHARS) {
      throw new ChangeRefused(
          INVALID, "A reason takes up to " + Author.MAX_REASON_CHARS + " characters.");
    }
  }

  @Override
  public Changes changes() {
    return log.changes(allowed);
  }

  @Override
  public long changeCount() {
    return log.count();
  }

  @Override
  public void subscribe(Consumer<Change> listener) {
    notifier.listeners.add(listener);
  }

  @Override
  public void configure(Function<String, ConfiguredSettings> byPoolName) {
    reconciler.configuration = byPoolName;
  }

  /** About once a second, always on one thread. It runs no setter and waits for none. */
  public void tick(Snapshot snapshot) {
    if (reconciler.mayBeDue(snapshot)) {
      reconciler.tick(snapshot, pools.all());
    }
  }

  public List<String> degraded() {
    List<String> sentences = new ArrayList<>(audit.degraded());
    sentences.addAll(configured.degraded());
    for (ChangeLogEntry entry : log.pending()) {
      String overdue = entry.overdue;
      if (overdue != null) {
        sentences.add(overdue);
      }
    }
    if (notifier.skipped() > 0) {
      sentences.add(notifier.skipped() + " changes came faster than stderr took their lines.");
    }
    return sentences;
  }

  /** At a detach, as nothing would be left to undo them later. */
  public void undoTemporaryChanges() throws InterruptedException {
    leaving = true;
    Author detach = Author.of(ChangeSource.DETACH, null);
    // The second round is for pools that were busy in the first.
    for (int round = 0; round < 2; round++) {
      for (ChangeLogEntry entry : log.pending()) {
        expire(entry.id, detach);
      }
      awaitRest();
    }
    for (ChangeLogEntry entry : log.pending()) {
      Log.warn(
          "Change " + entry.id + " of " + entry.change.pool + " could not be undone, and stays.");
    }
    editor.close();
  }

  /** Ends a temporary change before its time, unless its pool is busy. */
  void expire(long id, Author author) throws InterruptedException {
    ChangeLogEntry entry = log.find(id);
    if (entry != null) {
      List<LivePool> reached = reverter.poolsOf(entry, pools.all());
      jobs.runIfFree(reached, job -> reverter.expire(entry, reached, author));
    }
  }

  void awaitRest() throws InterruptedException {
    jobs.awaitRest();
  }

  /** Refuses all further work, and lets the last changes reach stderr. */
  public void close() throws InterruptedException {
    jobs.close();
    notifier.flush();
  }
}
