package io.poolscope.record;

import io.poolscope.bootstrap.ThreadLocalHooks;
import io.poolscope.pool.TaskType;
import io.poolscope.record.local.Sightings;
import io.poolscope.record.local.WorkerLocals;

/** Asks for the ThreadLocal accesses of a watched run, and passes them on. */
final class LocalsListener extends ThreadLocalHooks.Listener {

  static void beginWatch(WorkerRecord worker, TaskType type, Sightings sightings) {
    WorkerLocals locals = worker.locals;
    if (locals == null) {
      locals = new WorkerLocals(sightings);
      worker.locals = locals;
    }
    locals.beginRun(type);
    worker.watching = locals;
    want(worker, ThreadLocalHooks.EVERYTHING);
  }

  static void endWatch(WorkerRecord worker, WorkerLocals locals) {
    worker.watching = null;
    want(worker, 0);
    locals.endRun(worker.pool.origin());
  }

  @Override
  public void touching(Object threadLocal, int hash, boolean isSet) {
    WorkerRecord worker = Workers.current();
    WorkerLocals locals = worker == null ? null : worker.watching;
    if (worker != null && locals != null && locals.wants(isSet)) {
      locals.touch(threadLocal, hash, isSet);
      if (!locals.wants(isSet)) {
        int gets = locals.wants(false) ? ThreadLocalHooks.GETS : 0;
        int sets = locals.wants(true) ? ThreadLocalHooks.SETS : 0;
        want(worker, gets | sets | ThreadLocalHooks.INITIAL_VALUES);
      }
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

  /**
   * Workers that share a byte leave it set, since the other may be in a watched run. One that joins
   * the slot in the middle of this call can have its first run watched in part.
   */
  private static void want(WorkerRecord worker, int calls) {
    ThreadLocalHooks.want(
        worker.threadId, Workers.sharesSlot(worker) ? ThreadLocalHooks.EVERYTHING : calls);
  }
}
