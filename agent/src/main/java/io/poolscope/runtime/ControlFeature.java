package io.poolscope.runtime;

import io.poolscope.config.Option;
import io.poolscope.config.Options;
import io.poolscope.control.AuditFile;
import io.poolscope.control.ChangePipeline;
import io.poolscope.control.editor.PoolEditor;
import io.poolscope.jvm.JvmAccess;
import io.poolscope.log.Log;
import io.poolscope.model.AgentInfo;
import io.poolscope.model.Control;
import io.poolscope.model.Snapshot;
import io.poolscope.pool.LivePools;
import io.poolscope.weave.ArrayQueueRewrite;
import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Changes of settings: their log, their expiry, and their end at a detach. */
final class ControlFeature implements Feature {
  private final ArrayQueueRewrite arrayQueue = new ArrayQueueRewrite(JvmAccess::instrumentation);
  private final AuditFile audit;
  private final ChangePipeline pipeline;
  private final BooleanSupplier detaching;

  ControlFeature(
      Options options, LivePools pools, Supplier<AgentInfo> agent, BooleanSupplier detaching) {
    this.detaching = detaching;
    audit = new AuditFile(options.get(Option.AUDIT_FILE), agent);
    pipeline =
        new ChangePipeline(
            pools,
            new PoolEditor(new AgentThreads("shrink"), arrayQueue::install),
            audit,
            new AgentThreads("control"),
            !options.isOff(Option.CONTROL));
  }

  Control control() {
    return pipeline;
  }

  @Override
  public String name() {
    return "Control";
  }

  @Override
  public void start() {
    try {
      audit.open();
    } catch (IOException unwritable) {
      Log.warn(String.valueOf(unwritable.getMessage()));
    }
  }

  @Override
  public void tick(Snapshot snapshot) {
    pipeline.tick(snapshot);
  }

  @Override
  public List<String> degraded() {
    return pipeline.degraded();
  }

  /** At an exit the pools end anyway, and their setters could only hold it up. */
  @Override
  public void finish(Snapshot last) throws InterruptedException {
    boolean staysAlive = detaching.getAsBoolean();
    if (staysAlive) {
      pipeline.undoTemporaryChanges();
    }
    pipeline.close();
    if (staysAlive) {
      arrayQueue.restore();
    }
  }
}
