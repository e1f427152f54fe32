package io.poolscope.kind.pertask;

import static io.poolscope.kind.JdkCallees.RUN;
import static io.poolscope.weave.Operand.KEPT;
import static io.poolscope.weave.Operand.NULL;
import static io.poolscope.weave.Operand.THIS;
import static io.poolscope.weave.Operand.TOP;
import static io.poolscope.weave.Operand.argument;

import io.poolscope.bootstrap.RunHooks;
import io.poolscope.bootstrap.SubmissionHooks;
import io.poolscope.jvm.JavaVersion;
import io.poolscope.weave.Callee;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.MethodPlan;
import io.poolscope.weave.Weaving;

/** The thread-per-task executor of JDK 21 and later, woven when it loads. */
final class PerTaskWeaving extends Weaving {
  private static final String EXECUTOR = "java/util/concurrent/ThreadPerTaskExecutor";
  private static final String RUNNER = EXECUTOR + "$TaskRunner";
  private static final String FUTURE = EXECUTOR + "$ThreadBoundFuture";

  /** From JDK 25 its future has a run method of its own, and FutureTask's can stay as it is. */
  private final boolean futureInheritsRun = JavaVersion.FEATURE >= 19 && JavaVersion.FEATURE < 25;

  private final int kind;

  PerTaskWeaving(int kind) {
    super("Thread-per-task executors are not measured, or only in part");
    this.kind = kind;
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
      plan.method("create").onReturn().call(SubmissionHooks.class, "created", TOP);
      plan.method("tryShutdownAndTerminate")
          .onEntry()
          .call(SubmissionHooks.class, "shuttingDown", THIS);
      planSubmission(plan.method("start", "(Ljava/lang/Runnable;"));
      planSubmission(plan.method("submit", "(Ljava/util/concurrent/Callable;"));
      return;
    }
    MethodPlan run = plan.method("run");
    if (className.equals(RUNNER) || className.equals(FUTURE)) {
      run.onEntry().call(kind, "started", NULL, NULL);
      Callee inherited = Callee.of("java/util/concurrent/FutureTask", "run", "()V");
      run.after(className.equals(RUNNER) ? RUN : inherited).call(RunHooks.class, "ended", KEPT);
    } else {
      run.onEntry().call(kind, "started", THIS, NULL);
      run.onReturn().call(RunHooks.class, "ended", KEPT);
    }
    if (className.equals(RUNNER)) {
      run.onThrow().call(RunHooks.class, "caught", TOP);
    }
    run.onThrow().call(RunHooks.class, "ended", KEPT);
  }

  private void planSubmission(MethodPlan method) {
    method.onEntry().call(kind, "submitted", argument(0), THIS, NULL);
    method
        .before(Callee.own("start", "(Ljava/lang/Thread;)V"))
        .call(kind, "assigned", TOP, THIS, argument(0), KEPT);

    method.onThrow().call(kind, "refused", TOP, THIS, argument(0), KEPT);
  }
}
