package io.poolscope.runtime;

import io.poolscope.collect.CollectorLoop;
import io.poolscope.gauge.ApplicationCalls;
import io.poolscope.jvm.JvmAccess;
import io.poolscope.jvm.OnDemandThreads;
import io.poolscope.model.BusinessNames;
import io.poolscope.model.Snapshot;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.LivePools;
import io.poolscope.weave.HookClasses;
import io.poolscope.weave.Weaver;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Weaves the hooks and starts the recorder. If that fails, it records nothing and says why. */
final class Measurement implements AutoCloseable, LivePools {

  private @Nullable CollectorLoop recorder;
  private @Nullable Weaver weaver;
  private @Nullable String failure;
  private volatile @Nullable OnDemandThreads applicationCalls;

  private Measurement() {}

  /** For the premain or agentmain thread. It never throws. */
  static Measurement start(
      Instrumentation instrumentation, boolean timeEveryTask, boolean threadLocals) {
    Measurement measurement = new Measurement();
    try {
      JvmAccess.grant(instrumentation);
      JvmAccess.open(Callable.class);
      HookClasses.define();
      Weaver weaver = Weaver.install(instrumentation, threadLocals);
      measurement.weaver = weaver;
      // Not before the weaving: frames left from an earlier attach still call their hooks, and a
      // pool that was met through them would go on to start tasks unseen.
      CollectorLoop recorder = new CollectorLoop(timeEveryTask, threadLocals, new FirstLines());
      measurement.recorder = recorder;
      if (weaver.foundOldWorkers()) {
        recorder.adoptExistingPools();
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
  void run(Consumer<Snapshot> onTick) {
    if (recorder != null && weaver != null) {
      recorder.run(onTick, weaver::reportMissedClasses);
    }
  }

  void awaitWork(long untilNanos) {
    if (recorder != null) {
      recorder.awaitWork(untilNanos);
    }
  }

  Snapshot snapshot() {
    return recorder == null ? nothing() : recorder.snapshot();
  }

  /** At JVM exit, when every unread failure counts as swallowed. */
  Snapshot finalSnapshot() {
    return recorder == null ? nothing() : recorder.finalSnapshot();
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
    return recorder == null ? Collections.emptyList() : recorder.pools().all();
  }

  @Override
  public List<LivePool> named(String row) {
    return recorder == null ? Collections.emptyList() : recorder.pools().named(row);
  }

  void rename(BusinessNames names) {
    if (recorder != null) {
      recorder.rename(names);
    }
  }

  long hookErrors() {
    return recorder == null ? 0 : recorder.hookErrors();
  }

  List<String> degraded() {
    List<String> sentences = new ArrayList<>();
    if (failure != null) {
      sentences.add(failure);
    }
    if (weaver != null) {
      sentences.addAll(weaver.problems());
    }
    if (recorder != null) {
      sentences.addAll(recorder.problems());
    }
    sentences.addAll(ApplicationCalls.problems());
    return sentences;
  }

  @Override
  public void close() {
    if (recorder != null) {
      recorder.close();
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
