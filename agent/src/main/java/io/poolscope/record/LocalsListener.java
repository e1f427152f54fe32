package io.poolscope.record;

import io.poolscope.bootstrap.ThreadLocalHooks;
import io.poolscope.record.local.WorkerLocals;

/** Passes on the ThreadLocal accesses of a watched run. Any other costs one look-up. */
final class LocalsListener extends ThreadLocalHooks.Listener {
  private final Workers workers;

  LocalsListener(Workers workers) {
    this.workers = workers;
  }

  @Override
  public void getting(Object threadLocal, int hash) {
    WorkerRecord worker = workers.current();
    WorkerLocals locals = worker == null ? null : worker.watching;
    if (worker != null && locals != null && locals.wantsGets()) {
      locals.touch(threadLocal, hash, false, worker.currentLane().type);
    }
  }

  @Override
  public void setting(Object threadLocal, int hash) {
    WorkerRecord worker = workers.current();
    WorkerLocals locals = worker == null ? null : worker.watching;
    if (worker != null && locals != null && locals.wantsSets()) {
      locals.touch(threadLocal, hash, true, worker.currentLane().type);
    }
  }

  @Override
  public void initialized(Object threadLocal, int hash) {
    WorkerRecord worker = workers.current();
    WorkerLocals locals = worker == null ? null : worker.watching;
    if (locals != null) {
      locals.initialized(threadLocal, hash);
    }
  }
}
