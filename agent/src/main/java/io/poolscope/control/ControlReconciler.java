package io.poolscope.control;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.poolscope.control.editor.PoolEditor;
import io.poolscope.log.Log;
import io.poolscope.model.Author;
import io.poolscope.model.ChangeRefused;
import io.poolscope.model.ChangeSource;
import io.poolscope.model.ConfiguredSettings;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Settings;
import io.poolscope.model.Snapshot;
import io.poolscope.pool.LivePool;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What nobody asks for: expiries, the configuration, and the application's own changes. A tick only
 * compares; if anything is due, a thread is started for it.
 */
final class ControlReconciler {
  /** A pool that keeps tuning itself is logged this often, and from then on once a minute. */
  private static final int FREE_NOTICES = 10;

  private static final long NOTICE_NANOS = TimeUnit.MINUTES.toNanos(1);

  /** For what falls due with no change to see, such as a notice that was held back. */
  private static final int RETRY_TICKS = 60;

  volatile Function<String, ConfiguredSettings> configuration = name -> ConfiguredSettings.NONE;

  private final ThreadFactory threads;
  private final PoolJobs jobs;
  private final ChangeLog log;
  private final ChangeCommitter committer;
  private final ChangeReverter reverter;
  private final ConfiguredPools configured;

  // These belong to the ticking thread.
  private List<PoolSnapshot> lastRows = Collections.emptyList();
  private Function<String, ConfiguredSettings> lastConfiguration = configuration;
  private int quietTicks;
  private final Map<Long, Long> noticeDebtUntil = new HashMap<>();
  private @Nullable Thread round;

  ControlReconciler(
      ThreadFactory threads,
      PoolJobs jobs,
      ChangeLog log,
      ChangeCommitter committer,
      ChangeReverter reverter,
      ConfiguredPools configured) {
    this.threads = threads;
    this.jobs = jobs;
    this.log = log;
    this.committer = committer;
    this.reverter = reverter;
    this.configured = configured;
  }

  /**
   * False while all is as it was at the last tick, which spares an idle JVM the look at each pool.
   */
  boolean mayBeDue(Snapshot snapshot) {
    Function<String, ConfiguredSettings> latest = configuration;
    boolean same = latest.equals(lastConfiguration) && snapshot.pools.size() == lastRows.size();
    for (int i = 0; same && i < lastRows.size(); i++) {
      PoolSnapshot row = snapshot.pools.get(i);
      PoolSnapshot before = lastRows.get(i);
      same =
          row.name.equals(before.name)
              && row.settings.equals(before.settings)
              && row.instances.created == before.instances.created;
    }
    lastConfiguration = latest;
    lastRows = snapshot.pools;
    return !same || round != null || !log.pending().isEmpty() || ++quietTicks % RETRY_TICKS == 0;
  }

  void tick(Snapshot snapshot, List<LivePool> pools) {
    if (round != null && round.isAlive()) {
      return;
    }
    // A thread that has ended can still hold its task, and so the pools.
    round = null;
    Set<Long> ids = pools.stream().map(LivePool::id).collect(toSet());
    // A job may already know a pool that is younger than this list.
    long newestId = ids.stream().max(Long::compare).orElse(0L);
    committer.known.keySet().removeIf(id -> id < newestId && !ids.contains(id));
    noticeDebtUntil.keySet().retainAll(ids);
    LongPredicate isOver = key -> !ids.contains(key) && !committer.owners.has(key);
    committer.inForce.deferred.keySet().removeIf(key -> key < newestId && isOver.test(key));
    configured.forget(isOver);
    Map<Consumer<PoolJobs.Job>, List<LivePool>> due = new LinkedHashMap<>();
    Author timer = Author.of(ChangeSource.EXPIRY, null);
    for (ChangeLogEntry entry : log.pending()) {
      if (System.nanoTime() - entry.dueNanos >= 0) {
        List<LivePool> reached = reverter.poolsOf(entry, pools);
        due.put(job -> reverter.expire(entry, reached, timer), reached);
      }
    }
    Map<String, List<LivePool>> rows = pools.stream().collect(groupingBy(LivePool::name));
    for (PoolSnapshot row : snapshot.pools) {
      List<LivePool> members = rows.get(row.name);
      if (members == null) {
        continue;
      }
      LivePool newest = members.get(members.size() - 1);
      if (hasChangedItself(newest, row.settings)) {
        due.put(job -> committer.current(newest), singletonList(newest));
      }
      ConfiguredSettings wanted =
          newest.nameStable() ? configuration.apply(row.name) : ConfiguredSettings.NONE;
      List<LivePool> behind =
          members.stream().filter(pool -> configured.isDue(pool, wanted)).collect(toList());
      if (!behind.isEmpty()) {
        due.put(job -> configured.apply(behind, wanted, job), behind);
      }
    }
    if (!due.isEmpty()) {
      round = threads.newThread(() -> work(due));
      round.start();
    }
  }

  private boolean hasChangedItself(LivePool pool, Settings shown) {
    Settings known = committer.known.computeIfAbsent(pool.id(), id -> pool.firstSettings());
    if (known.equals(shown)
        || ChangeCommitter.drifted(pool, known, PoolEditor.settings(pool)).isEmpty()) {
      return false;
    }
    long now = System.nanoTime();
    long debt = Math.max(0, noticeDebtUntil.getOrDefault(pool.id(), now) - now);
    if (debt >= FREE_NOTICES * NOTICE_NANOS) {
      return false;
    }
    noticeDebtUntil.put(pool.id(), now + debt + NOTICE_NANOS);
    return true;
  }

  private void work(Map<Consumer<PoolJobs.Job>, List<LivePool>> due) {
    try {
      for (Map.Entry<Consumer<PoolJobs.Job>, List<LivePool>> work : due.entrySet()) {
        jobs.runIfFree(work.getValue(), work.getKey());
      }
    } catch (InterruptedException | ChangeRefused postponed) {
      Log.debug("Changes are left for the next second", postponed);
    } finally {
      due.clear();
    }
  }
}
