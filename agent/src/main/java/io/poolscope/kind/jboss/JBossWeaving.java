package io.poolscope.kind.jboss;

import static io.poolscope.weave.Operand.NULL;
import static io.poolscope.weave.Operand.THIS;
import static io.poolscope.weave.Operand.TOP;
import static io.poolscope.weave.Operand.argument;
import static io.poolscope.weave.Operand.field;

import io.poolscope.bootstrap.RejectionHooks;
import io.poolscope.bootstrap.RemovalHooks;
import io.poolscope.bootstrap.RunHooks;
import io.poolscope.bootstrap.SubmissionHooks;
import io.poolscope.weave.Callee;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.MethodPlan;
import io.poolscope.weave.Operand;
import io.poolscope.weave.Weaving;

/**
 * EnhancedQueueExecutor. It wraps each task anew, and that wrapper is what is stamped and followed.
 */
final class JBossWeaving extends Weaving {
  private static final String POOL = "org/jboss/threads/EnhancedQueueExecutor";
  private static final String WORKER = POOL + "$ThreadBody";
  private static final String TASK = POOL + "$Task";
  private static final String TIMER = POOL + "$AbstractScheduledFuture";
  private static final String IDLE_WORKER = POOL + "$PoolThreadNode";

  private final int kind;
  private final boolean oldWorkers;

  /** A task that began before the attach has no hook at its end, so its worker needs others. */
  JBossWeaving(int kind, boolean oldWorkers) {
    super(
        "The pools of JBoss Threads are not measured, or only in part",
        POOL,
        WORKER,
        TASK,
        TIMER,
        IDLE_WORKER);
    this.kind = kind;
    this.oldWorkers = oldWorkers;
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    Operand pool = field(THIS, "", "this$0", "L" + POOL + ";");
    if (className.equals(POOL)) {
      planPool(plan);
    } else if (className.equals(TASK)) {
      MethodPlan run = plan.method("run");
      planRun(run, THIS, pool);
      planFailure(run);
    } else if (className.equals(WORKER)) {
      MethodPlan run = plan.method("run");
      run.onEntry().call(RunHooks.class, "workerStarted", pool, NULL);
      run.onReturn().call(RunHooks.class, "workerEnded");
      // Up to 3.1.
      planRun(plan.method("doRunTask").optional(), argument(0), pool);
    } else if (className.equals(TIMER)) {
      plan.method("fail").onEntry().call(kind, "failing", THIS, argument(0));
      plan.method("get").onThrow().call(kind, "read", THIS);
    }
    if (oldWorkers && (className.equals(WORKER) || className.equals(IDLE_WORKER))) {
      plan.method(className.equals(WORKER) ? "getOrAddNode" : "park")
          .optional()
          .onEntry()
          .call(RunHooks.class, "betweenTasks");
    }
  }

  private void planPool(ClassPlan plan) {
    plan.method("<init>").onReturn().call(SubmissionHooks.class, "created", THIS);
    plan.method("tryExecute").onEntry().call(kind, "submitted", argument(0), THIS, NULL);
    for (String name :
        new String[] {"rejectQueueFull", "rejectShutdown", "rejectNoThread", "rejectException"}) {
      plan.method(name).onEntry().call(RejectionHooks.class, "rejected", THIS, argument(0));
    }
    plan.method("shutdown", "(Z").onEntry().call(SubmissionHooks.class, "shuttingDown", THIS);
    plan.method("shutdownNow").onReturn().call(RemovalHooks.class, "drained", TOP, THIS);
    // Up to 3.1.
    planFailure(plan.method("safeRun").optional());
  }

  private static void planRun(MethodPlan method, Operand task, Operand pool) {
    method.onEntry().call(RunHooks.class, "started", task, pool);
    method.onReturn().call(RunHooks.class, "idle", pool);
  }

  private static void planFailure(MethodPlan method) {
    Callee handler =
        Callee.of(
            "java/lang/Thread$UncaughtExceptionHandler",
            "uncaughtException",
            "(Ljava/lang/Thread;Ljava/lang/Throwable;)V");
    method.before(handler).call(RunHooks.class, "caught", TOP);
  }
}
