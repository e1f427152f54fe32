package io.poolscope.kind.forkjoin;

import static io.poolscope.weave.Operand.KEPT;
import static io.poolscope.weave.Operand.THIS;
import static io.poolscope.weave.Operand.TOP;
import static io.poolscope.weave.Operand.argument;
import static io.poolscope.weave.Operand.field;

import io.poolscope.bootstrap.ForkJoinHooks;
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
  private static final Class<?> HOOKS = ForkJoinHooks.class;
  private static final String POOL = "java/util/concurrent/ForkJoinPool";
  private static final String TASK = "java/util/concurrent/ForkJoinTask";
  private static final String FACTORY = "L" + POOL + "$ForkJoinWorkerThreadFactory;";

  /** From JDK 20 that name belongs to a public method, which goes round the funnel. */
  private final boolean externalSubmitIsPublic =
      Double.parseDouble(System.getProperty("java.specification.version", "0")) >= 20;

  private final boolean oldWorkers;

  /** A task that began before the attach has no hook at its end, so its worker needs others. */
  public ForkJoinWeaving(boolean oldWorkers) {
    super("Fork-join pools are not measured, or only in part");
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
        .call(HOOKS, "created", THIS, factory);
    plan.method("shutdown").onEntry().call(HOOKS, "shuttingDown", THIS, factory);
    plan.method("close").optional().onEntry().call(HOOKS, "shuttingDown", THIS, factory);
    MethodPlan shutdownNow = plan.method("shutdownNow");
    shutdownNow.onEntry().call(HOOKS, "shuttingDown", THIS, factory);
    shutdownNow.onReturn().call(HOOKS, "stopped");
    plan.method("runWorker").onEntry().call(HOOKS, "workerStarted", THIS, factory);
    plan.method("deregisterWorker").onEntry().call(HOOKS, "workerEnded", argument(0), factory);
    planSubmissions(plan, factory);
    if (oldWorkers) {
      for (String name : new String[] {"scan", "deactivate"}) {
        plan.method(name).optional().onEntry().call(HOOKS, "scanning", factory);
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
      external.after(first).call(HOOKS, "submitting", argument(0), THIS, factory);
      external.onThrow().call(HOOKS, "refused", TOP, KEPT);
    }
  }

  private static void planSubmission(MethodPlan method, Callee funnel, Operand factory) {
    method.before(funnel).call(HOOKS, "submitting", TOP, THIS, factory);
    // What is thrown from here on is the task's own exception.
    method.after(funnel).keep(Operand.NULL);
    method.onThrow().call(HOOKS, "refused", TOP, KEPT);
  }

  private static void planTask(ClassPlan plan) {
    MethodPlan exec = plan.method("doExec");
    exec.onEntry().call(HOOKS, "executing", THIS);
    exec.onReturn().call(HOOKS, "executed", KEPT);
    exec.onThrow().call(HOOKS, "executed", KEPT);
    for (String name : new String[] {"recordExceptionalCompletion", "trySetThrown"}) {
      plan.method(name).optional().onEntry().call(HOOKS, "failing", THIS, argument(0));
    }
    plan.method("getThrowableException").optional().onEntry().call(HOOKS, "read", THIS);
    plan.method("getException", "(Z)").optional().onEntry().call(HOOKS, "read", THIS);
  }
}
