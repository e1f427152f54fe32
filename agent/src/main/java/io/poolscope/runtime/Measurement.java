package io.poolscope.runtime;

import io.poolscope.application.ApplicationSearch;
import io.poolscope.capture.Capture;
import io.poolscope.collect.CollectorLoop;
import io.poolscope.gauge.ApplicationCalls;
import io.poolscope.jvm.JvmAccess;
import io.poolscope.jvm.OnDemandThreads;
import io.poolscope.kind.LoadedClasses;
import io.poolscope.model.Bucket;
import io.poolscope.model.BusinessNames;
import io.poolscope.model.Snapshot;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.LivePools;
import io.poolscope.pool.PoolCatalog;
import io.poolscope.tune.Readings;
import io.poolscope.weave.HookClasses;
import io.poolscope.weave.Weaver;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Weaves the hooks and starts the collector. If that fails, it records nothing and says why. */
final class Measurement implements AutoCloseable, LivePools, Readings {

  final ApplicationSearch application;
  private @Nullable CollectorLoop loop;
  private @Nullable Weaver weaver;
  private @Nullable String failure;
  private volatile @Nullable OnDemandThreads applicationCalls;

  private Measurement(@Nullable String appPackages) {
    application = new ApplicationSearch(appPackages);
  }

  /** For the premain or agentmain thread. It never throws. */
  static Measurement start(
      Instrumentation instrumentation,
      boolean timeEveryTask,
      boolean threadLocals,
      @Nullable String appPackages,
      @Nullable String config) {
    Measurement measurement = new Measurement(appPackages);
    try {
      JvmAccess.grant(instrumentation);
      JvmAccess.open(Callable.class);
      HookClasses.define();
      EarlyTaskFields.use(config);
      Kinds kinds = new Kinds(threadLocals);
      LoadedClasses loaded = new LoadedClasses(instrumentation.getAllLoadedClasses());
      measurement.weaver = Weaver.install(instrumentation, kinds.weavings(loaded));
      PoolCatalog catalog = kinds.catalog();
      Capture capture = new Capture(catalog, timeEveryTask, threadLocals);
      measurement.loop =
          new CollectorLoop(capture, catalog, new ClassFiles(), measurement.application);
      // Not before the weaving: frames left from an earlier attach still call their hooks, and a
      // pool that was met through them would go on to start tasks unseen.
      capture.listen(kinds.listeners(capture));
      if (kinds.haveOldWorkers(loaded)) {
        capture.adoptExistingPools();
      }
    } catch (Exception | LinkageError e) {
      measurement.failure =
          "Thread pools are not measured, or not all of them: the hooks could not be set up ("
              + e
              + ").";
    }
    return measurement;
  }

  /** The collector's loop. It calls back about once a second, and returns after {@link #close}. */
  void run(Consumer<Snapshot> onTick, Runnable betweenTicks) {
    if (loop != null && weaver != null) {
      Weaver installed = weaver;
      loop.run(
          snapshot -> {
            installed.weaveWhatIsDue();
            onTick.accept(snapshot);
          },
          betweenTicks,
          weaver::reportMissedClasses);
    }
  }

  long observedMillis() {
    return loop == null ? 0 : loop.observedMillis();
  }

  long overdueMillis() {
    return loop == null ? 0 : loop.overdueMillis();
  }

  boolean isWorker(long threadId) {
    return loop != null && loop.isWorker(threadId);
  }

  void awaitWork(long untilNanos) {
    if (loop != null) {
      loop.awaitWork(untilNanos);
    }
  }

  /** While the collector has yet to run. */
  void releaseTasks() {
    if (loop != null) {
      loop.releaseTasks();
    }
  }

  Snapshot snapshot() {
    return loop == null ? nothing() : loop.snapshot();
  }

  /** At JVM exit, when every unread failure counts as swallowed. */
  Snapshot finalSnapshot() {
    return loop == null ? nothing() : loop.finalSnapshot();
  }

  /** Before the first snapshot. */
  void prepare() {
    OnDemandThreads runners = new OnDemandThreads(new AgentThreads("call"));
    applicationCalls = runners;
    ApplicationCalls.runOn(runners::run);
  }

  LivePools pools() {
    return this;
  }

  @Override
  public List<LivePool> all() {
    return loop == null ? Collections.emptyList() : loop.pools().all();
  }

  @Override
  public List<LivePool> named(String row) {
    return loop == null ? Collections.emptyList() : loop.pools().named(row);
  }

  @Override
  public Map<String, List<Bucket>> takeWaits(Set<String> rows) {
    return loop == null ? Collections.emptyMap() : loop.takeWaits(rows);
  }

  @Override
  public int[] arrivals(String row) {
    List<LivePool> live = named(row);
    return live.isEmpty() ? new int[0] : live.get(live.size() - 1).arrivals();
  }

  void rename(BusinessNames names) {
    if (loop != null) {
      loop.rename(names);
    }
  }

  long hookErrors() {
    return loop == null ? 0 : loop.hookErrors();
  }

  List<String> degraded() {
    List<String> sentences = new ArrayList<>();
    if (failure != null) {
      sentences.add(failure);
    }
    if (weaver != null) {
      sentences.addAll(weaver.problems());
    }
    if (loop != null) {
      sentences.addAll(loop.problems());
    }
    sentences.addAll(ApplicationCalls.problems());
    return sentences;
  }

  @Override
  public void close() {
    if (loop != null) {
      loop.close();
    }
    if (weaver != null) {
      weaver.restore();
    }
    OnDemandThreads runners = applicationCalls;
    if (runners != null) {
      runners.close();
    }
  }

  private static Snapshot nothing() {
    return new Snapshot(
        System.currentTimeMillis(),
        0,
        Collections.emptyList(),
        Collections.emptyList(),
        Collections.emptyList(),
        Collections.emptyList());
  }
}
