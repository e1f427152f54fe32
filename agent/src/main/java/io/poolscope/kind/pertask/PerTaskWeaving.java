package io.poolscope.kind.pertask;

import static io.poolscope.kind.JdkCallees.RUN;
import static io.poolscope.weave.Operand.KEPT;
import static io.poolscope.weave.Operand.THIS;
import static io.poolscope.weave.Operand.TOP;
import static io.poolscope.weave.Operand.argument;

import io.poolscope.bootstrap.KindHooks;
import io.poolscope.bootstrap.PoolHooks;
import io.poolscope.weave.Callee;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.MethodPlan;
import io.poolscope.weave.Weaving;

/** The thread-per-task executor of JDK 21 and later, woven when it loads. */
public final class PerTaskWeaving extends Weaving {
  private static final Class<?> HOOKS = KindHooks.class;
  private static final String EXECUTOR = "java/util/concurrent/ThreadPerTaskExecutor";
  private static final String RUNNER = EXECUTOR + "$TaskRunner";
  private static final String FUTURE = EXECUTOR + "$ThreadBoundFuture";

  /** From JDK 25 its future has a run method of its own, and FutureTask's can stay as it is. */
  private final boolean futureInheritsRun =
      System.getProperty("java.specification.version", "").compareTo("19") >= 0
          && System.getProperty("java.specification.version", "").compareTo("25") < 0;

  public PerTaskWeaving() {
    super("Thread-per-task executors are not measured, or only in part");
  }

  @Override
  public boolean covers(String className) {
    return className.equals(EXECUTOR)
        || className.equals(RUNNER)
        || className.equals(futureInheritsRun ? "java/util/concurrent/FutureTask" : FUTURE);
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    if (className.equals(EXECUTOR)) {
      plan.method("create").onReturn().call(PoolHooks.class, "created", TOP);
      plan.method("tryShutdownAndTerminate").onEntry().call(PoolHooks.class, "shuttingDown", THIS);
      planSubmission(plan.method("start", "(Ljava/lang/Runnable;"));
      planSubmission(plan.method("submit", "(Ljava/util/concurrent/Callable;"));
      return;
    }
    MethodPlan run = plan.method("run");
    if (className.equals(RUNNER) || className.equals(FUTURE)) {
      run.onEntry().call(HOOKS, "threadRunning");
      Callee inherited = Callee.of("java/util/concurrent/FutureTask", "run", "()V");
      run.after(className.equals(RUNNER) ? RUN : inherited).call(HOOKS, "ended", KEPT);
    } else {
      run.onEntry().call(HOOKS, "futureRunning", THIS);
      run.onReturn().call(HOOKS, "ended", KEPT);
    }
    if (className.equals(RUNNER)) {
      run.onThrow().call(HOOKS, "caught", TOP);
    }
    run.onThrow().call(HOOKS, "ended", KEPT);
  }

  private static void planSubmission(MethodPlan method) {
    method.onEntry().call(PoolHooks.class, "submitting", THIS, argument(0));
    method
        .before(Callee.own("start", "(Ljava/lang/Thread;)V"))
        .call(HOOKS, "threadAssigned", TOP, THIS, argument(0), KEPT);
    method.onThrow().call(HOOKS, "threadRefused", KEPT);
    method.onThrow().call(HOOKS, "refused", TOP, THIS, argument(0));
  }
}
