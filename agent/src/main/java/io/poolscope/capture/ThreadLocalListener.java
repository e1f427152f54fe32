package io.poolscope.capture;

import io.poolscope.bootstrap.ThreadLocalHooks;
import io.poolscope.capture.threadlocal.Leftovers;
import io.poolscope.capture.threadlocal.ThreadLocalCheck;
import io.poolscope.task.TaskType;

/** Asks for the ThreadLocal accesses of a watched run, and passes them on. */
public final class ThreadLocalListener extends ThreadLocalHooks.Listener {

  static void beginWatch(WorkerCapture worker, TaskType type, Leftovers leftovers) {
    ThreadLocalCheck check = worker.check;
    if (check == null) {
      check = new ThreadLocalCheck(leftovers);
      worker.check = check;
    }
    check.beginRun(type);
    worker.watching = check;
    want(worker, ThreadLocalHooks.EVERYTHING);
  }

  static void endWatch(WorkerCapture worker, ThreadLocalCheck check) {
    worker.watching = null;
    want(worker, 0);
    check.endRun(worker.pool.origin());
  }

  @Override
  public void touching(Object threadLocal, int hash, boolean isSet) {
    WorkerCapture worker = WorkerTable.current();
    ThreadLocalCheck check = worker == null ? null : worker.watching;
    if (worker != null && check != null && check.wants(isSet)) {
      check.touch(threadLocal, hash, isSet);
      if (!check.wants(isSet)) {
        int gets = check.wants(false) ? ThreadLocalHooks.GETS : 0;
        int sets = check.wants(true) ? ThreadLocalHooks.SETS : 0;
        want(worker, gets | sets | ThreadLocalHooks.INITIAL_VALUES);
      }
    }
  }

  @Override
  public void initialized(Object threadLocal, int hash) {
    WorkerCapture worker = WorkerTable.current();
    ThreadLocalCheck check = worker == null ? null : worker.watching;
    if (check != null) {
      check.initialized(threadLocal, hash);
    }
  }

  /**
   * Workers that share a byte leave it set, since the other may be in a watched run. One that joins
   * the slot in the middle of this call can have its first run watched in part.
   */
  private static void want(WorkerCapture worker, int calls) {
    ThreadLocalHooks.want(
        worker.threadId, WorkerTable.sharesSlot(worker) ? ThreadLocalHooks.EVERYTHING : calls);
  }
}
