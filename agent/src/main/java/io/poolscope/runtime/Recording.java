package io.poolscope.runtime;

import io.poolscope.control.Runners;
import io.poolscope.instrument.HookClasses;
import io.poolscope.instrument.Weaver;
import io.poolscope.model.BusinessNames;
import io.poolscope.model.Snapshot;
import io.poolscope.pool.ApplicationCalls;
import io.poolscope.pool.JvmAccess;
import io.poolscope.pool.LivePool;
import io.poolscope.pool.LivePools;
import io.poolscope.record.Recorder;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Weaves the hooks and starts the recorder. If that fails, it records nothing and says why. */
final class Recording implements AutoCloseable, LivePools {

  private @Nullable Recorder recorder;
  private @Nullable Weaver weaver;
  private @Nullable String failure;
  private volatile @Nullable Runners applicationCalls;

  private Recording() {}

  /** For the premain or agentmain thread. It never throws. */
  static Recording start(
      Instrumentation instrumentation, boolean timeEveryTask, boolean threadLocals) {
    Recording recording = new Recording();
    try {
      JvmAccess.grant(instrumentation);
      JvmAccess.open(Callable.class);
      HookClasses.define();
      Weaver weaver = Weaver.install(instrumentation, threadLocals);
      recording.weaver = weaver;
      // Not before the weaving: frames left from an earlier attach still call their hooks, and a
      // pool that was met through them would go on to start tasks unseen.
      Recorder recorder = new Recorder(timeEveryTask, threadLocals, new FirstLines());
      recording.recorder = recorder;
      if (weaver.foundOldWorkers()) {
        recorder.adoptExistingPools();
      }
    } catch (Exception | LinkageError e) {
      recording.failure =
          "Thread pools are not measured, or not all of them: the hooks could not be set up ("
              + e
              + ").";
    }
    return recording;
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
    Runners runners = new Runners(new AgentThreads("call"));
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
    Runners runners = applicationCalls;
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
