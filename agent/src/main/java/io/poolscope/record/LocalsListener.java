package io.poolscope.record;

import io.poolscope.bootstrap.ThreadLocalHooks;
import io.poolscope.record.local.WorkerLocals;

/** Passes on the ThreadLocal accesses of a watched run. Any other costs one look-up. */
final class LocalsListener extends ThreadLocalHooks.Listener {

  @Override
  public boolean mayWatchGets() {
    return Workers.mayBeWatched(false);
  }

  @Override
  public boolean mayWatchSets() {
    return Workers.mayBeWatched(true);
  }

  @Override
  public void touching(Object threadLocal, int hash, boolean isSet) {
    WorkerRecord worker = Workers.current();
    WorkerLocals locals = worker == null ? null : worker.watching;
    if (worker != null && locals != null && (isSet ? worker.watchesSets : worker.watchesGets)) {
      locals.touch(threadLocal, hash, isSet);
      worker.watchesGets = locals.wantsGets();
      worker.watchesSets = locals.wantsSets();
    }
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
