package io.poolscope.kind.forkjoin;

import static io.poolscope.weave.Operand.KEPT;
import static io.poolscope.weave.Operand.NULL;
import static io.poolscope.weave.Operand.THIS;
import static io.poolscope.weave.Operand.TOP;
import static io.poolscope.weave.Operand.argument;
import static io.poolscope.weave.Operand.field;

import io.poolscope.bootstrap.RunHooks;
import io.poolscope.jvm.JavaVersion;
import io.poolscope.weave.Callee;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.MethodPlan;
import io.poolscope.weave.Operand;
import io.poolscope.weave.Weaving;

/**
 * ForkJoinPool and ForkJoinTask, woven when they load and never initialised. There is no hook in
 * fork, push or join.
 */
public final class ForkJoinWeaving extends Weaving {
  private static final String POOL = "java/util/concurrent/ForkJoinPool";
  private static final String TASK = "java/util/concurrent/ForkJoinTask";
  private static final String FACTORY = "L" + POOL + "$ForkJoinWorkerThreadFactory;";

  /** From JDK 20 that name belongs to a public method, which goes round the funnel. */
  private final boolean externalSubmitIsPublic = JavaVersion.FEATURE >= 20;

  private final int kind;
  private final boolean oldWorkers;

  /** A task that began before the attach has no hook at its end, so its worker needs others. */
  public ForkJoinWeaving(int kind, boolean oldWorkers) {
    super("Fork-join pools are not measured, or only in part");
    this.kind = kind;
    this.oldWorkers = oldWorkers;
  }

  @Override
  public boolean covers(String className) {
    return className.equals(POOL) || className.equals(TASK);
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    if (className.equals(POOL)) {
      planPool(plan);
    } else {
      planTask(plan);
    }
  }

  private void planPool(ClassPlan plan) {
    Operand factory = field(THIS, "", "factory", FACTORY);
    // The common pool has a constructor of its own. It is shown once it is used.
    plan.method("<init>", "(I" + FACTORY + "Ljava/lang/Thread$UncaughtExceptionHandler;Z")
        .onReturn()
        .call(kind, "created", THIS, factory);
    plan.method("shutdown").onEntry().call(kind, "shuttingDown", THIS, factory);
    plan.method("close").optional().onEntry().call(kind, "shuttingDown", THIS, factory);
    MethodPlan shutdownNow = plan.method("shutdownNow");
    shutdownNow.onEntry().call(kind, "shuttingDown", THIS, factory);
    shutdownNow.onReturn().call(kind, "stopped");
    plan.method("runWorker").onEntry().call(kind, "workerStarted", THIS, factory);
    plan.method("deregisterWorker").onEntry().call(kind, "workerEnded", argument(0), factory);
    planSubmissions(plan, factory);
    // From JDK 25. A timer counts as submitted each time that it is due.
    plan.method("executeEnabledScheduledTask")
        .optional()
        .onEntry()
        .call(kind, "submitted", argument(0), THIS, factory);
    if (oldWorkers) {
      for (String name : new String[] {"scan", "deactivate"}) {
        plan.method(name).optional().onEntry().call(kind, "betweenTasks", factory);
      }
    }
  }

  /** At the callers of the funnel, because on JDK 8 fork goes through it too. */
  private void planSubmissions(ClassPlan plan, Operand factory) {
    String task = "L" + TASK + ";";
    Callee funnel =
        Callee.own("poolSubmit", "(Z" + task + ")" + task)
            .or(Callee.own("poolSubmit", "(Z" + task + ")V"))
            .or(Callee.own("externalSubmit", "(" + task + ")" + task))
            .or(Callee.own("externalPush", "(" + task + ")V"));
    for (String name : new String[] {"execute", "submit", "invoke"}) {
      planSubmission(plan.method(name), funnel, factory);
    }
    for (String name :
        new String[] {
          "invokeAll", "invokeAllUninterruptibly", "invokeAny", "lazySubmit", "submitWithTimeout"
        }) {
      planSubmission(plan.method(name).optional(), funnel.optional(), factory);
    }
    if (externalSubmitIsPublic) {
      Callee first =
          Callee.of(TASK, "markPoolSubmission", "()V")
              .or(
                  Callee.of(
                      "java/util/Objects",
                      "requireNonNull",
                      "(Ljava/lang/Object;)Ljava/lang/Object;"));
      MethodPlan external = plan.method("externalSubmit");
      external.after(first).call(kind, "submitted", argument(0), THIS, factory);
      external.onThrow().call(kind, "refused", TOP, THIS, NULL, KEPT);
    }
  }

  private void planSubmission(MethodPlan method, Callee funnel, Operand factory) {
    method.before(funnel).call(kind, "submitted", TOP, THIS, factory);
    // What is thrown from here on is the task's own exception.
    method.after(funnel).keep(NULL);
    method.onThrow().call(kind, "refused", TOP, THIS, NULL, KEPT);
  }

  private void planTask(ClassPlan plan) {
    MethodPlan exec = plan.method("doExec");
    exec.onEntry().call(kind, "started", THIS, NULL);
    exec.onReturn().call(RunHooks.class, "ended", KEPT);
    exec.onThrow().call(RunHooks.class, "ended", KEPT);
    for (String name : new String[] {"recordExceptionalCompletion", "trySetThrown"}) {
      plan.method(name).optional().onEntry().call(kind, "failing", THIS, argument(0));
    }
    plan.method("getThrowableException").optional().onEntry().call(kind, "read", THIS);
    plan.method("getException", "(Z)").optional().onEntry().call(kind, "read", THIS);
  }
}
