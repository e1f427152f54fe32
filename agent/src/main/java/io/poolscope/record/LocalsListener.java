package io.poolscope.record;

import io.poolscope.bootstrap.ThreadLocalHooks;
import io.poolscope.record.local.WorkerLocals;

/** Passes on the ThreadLocal accesses of a watched run. Any other costs one look-up. */
final class LocalsListener extends ThreadLocalHooks.Listener {

  @Override
  public void getting(Object threadLocal, int hash) {
    WorkerRecord worker = Workers.current();
    if (worker != null && worker.watchesGets) {
      touch(worker, threadLocal, hash, false);
    }
  }

  @Override
  public void setting(Object threadLocal, int hash) {
    WorkerRecord worker = Workers.current();
    if (worker != null && worker.watchesSets) {
      touch(worker, threadLocal, hash, true);
    }
  }

  private static void touch(WorkerRecord worker, Object threadLocal, int hash, boolean isSet) {
    WorkerLocals locals = worker.watching;
    if (locals != null) {
      locals.touch(threadLocal, hash, isSet, worker.currentLane().type);
    }
    worker.watchesGets = locals != null && locals.wantsGets();
    worker.watchesSets = locals != null && locals.wantsSets();
  }

  @Override
  public void initialized(Object threadLocal, int hash) {
    WorkerRecord worker = Workers.current();
    WorkerLocals locals = worker == null ? null : worker.watching;
    if (locals != null) {
      locals.initialized(threadLocal, hash);
    }
  }
}
