package io.poolscope.kind.future;

import static io.poolscope.kind.JdkCallees.NEW_EXECUTION_EXCEPTION;
import static io.poolscope.weave.Operand.KEPT;
import static io.poolscope.weave.Operand.THIS;
import static io.poolscope.weave.Operand.TRUE;
import static io.poolscope.weave.Operand.argument;

import io.poolscope.bootstrap.FutureHooks;
import io.poolscope.weave.Callee;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.MethodPlan;
import io.poolscope.weave.Weaving;

/** FutureTask. A task that succeeds and is read passes none of these hooks. */
public final class FutureTaskWeaving extends Weaving {
  private static final Class<?> HOOKS = FutureHooks.class;

  public FutureTaskWeaving() {
    super(
        "Failures of submitted and scheduled tasks are not seen",
        "java/util/concurrent/FutureTask");
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    plan.method("cancel").onEntry().call(HOOKS, "cancelling", THIS);
    plan.method("get", "(J")
        .before(Callee.of("java/util/concurrent/TimeoutException", "<init>", "()V"))
        .call(HOOKS, "timedOut", THIS);
    MethodPlan setException = plan.method("setException");
    setException.onEntry().call(HOOKS, "failing", THIS, argument(0));
    setException.before(Callee.own("finishCompletion", "()V")).call(HOOKS, "failed", TRUE, KEPT);
    Callee cancellation = Callee.of("java/util/concurrent/CancellationException", "<init>", "()V");
    MethodPlan report = plan.method("report");
    report.before(cancellation).call(HOOKS, "read", THIS);
    report.before(NEW_EXECUTION_EXCEPTION).call(HOOKS, "read", THIS);
    plan.method("exceptionNow").optional().onReturn().call(HOOKS, "read", THIS);
  }
}
