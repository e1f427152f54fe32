package io.poolscope.record;

import io.poolscope.bootstrap.ThreadLocalHooks;
import io.poolscope.record.local.WorkerLocals;
import java.util.Objects;

/** Passes on the ThreadLocal accesses of a watched run. Any other costs one look-up. */
final class LocalsListener extends ThreadLocalHooks.Listener {

  @Override
  public boolean watchesGets() {
    WorkerRecord worker = Workers.current();
    return worker != null && worker.watchesGets;
  }

  @Override
  public boolean watchesSets() {
    WorkerRecord worker = Workers.current();
    return worker != null && worker.watchesSets;
  }

  @Override
  public void touching(Object threadLocal, int hash, boolean isSet) {
    WorkerRecord worker = Objects.requireNonNull(Workers.current());
    WorkerLocals locals = worker.watching;
    if (locals != null) {
      locals.touch(threadLocal, hash, isSet);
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
