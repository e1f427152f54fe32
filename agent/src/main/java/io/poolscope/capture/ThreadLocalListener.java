package io.poolscope.capture;

import io.poolscope.bootstrap.ThreadLocalHooks;
import io.poolscope.capture.threadlocal.ThreadLocalCheck;
import org.jspecify.annotations.Nullable;

/** Asks for the ThreadLocal accesses of a watched run, and passes them on. */
final class ThreadLocalListener extends ThreadLocalHooks.Listener {

  /** It allocates nothing. */
  static void beginCheck(WorkerCapture worker) {
    if (worker.check != null) {
      worker.checking = true;
      want(
          worker,
          ThreadLocalHooks.EVERYTHING
              | (worker.check.beginRun() ? ThreadLocalHooks.ROUTINE_GETS : 0));
    }
  }

  static void endCheck(WorkerCapture worker) {
    worker.checking = false;
    want(worker, 0);
    if (worker.check != null && worker.check.hasTouched()) {
      worker.goesStraightOn = false;
      worker.check.endRun(
          worker.pool.naming.origin(),
          worker.currentType().type,
          TestTracker.nameOf(worker.assignment));
    }
  }

  @Override
  public void touching(Object threadLocal, int hash, boolean isSet) {
    WorkerCapture worker = WorkerTable.current();
    ThreadLocalCheck check = checkOf(worker);
    if (worker != null
        && check != null
        && !check.touch(threadLocal, hash, isSet, worker.currentType().type)) {
      want(worker, ThreadLocalHooks.INITIAL_VALUES);
    }
  }

  @Override
  public void passedOver(int gets) {
    WorkerCapture worker = WorkerTable.current();
    ThreadLocalCheck check = checkOf(worker);
    if (worker != null && check != null && !check.countUses(gets)) {
      want(worker, ThreadLocalHooks.INITIAL_VALUES);
    }
  }

  @Override
  public void initialized(Object threadLocal, int hash) {
    WorkerCapture worker = WorkerTable.current();
    ThreadLocalCheck check = checkOf(worker);
    if (worker != null && check != null) {
      check.initialized(threadLocal, hash, worker.currentType().type);
    }
  }

  /**
   * Workers that share a byte leave it set, since the other may be in a watched run. One that joins
   * the slot in the middle of this call can have its first run watched in part.
   */
  private static void want(WorkerCapture worker, int calls) {
    ThreadLocalHooks.want(
        worker.threadId,
        WorkerTable.sharesSlot(worker) ? ThreadLocalHooks.EVERYTHING | calls : calls);
  }

  private static @Nullable ThreadLocalCheck checkOf(@Nullable WorkerCapture worker) {
    return worker != null && worker.checking ? worker.check : null;
  }
}
