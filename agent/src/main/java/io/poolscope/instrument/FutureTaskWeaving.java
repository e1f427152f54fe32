package io.poolscope.instrument;

import static io.poolscope.instrument.JdkCallees.NEW_EXECUTION_EXCEPTION;
import static io.poolscope.instrument.Operand.KEPT;
import static io.poolscope.instrument.Operand.THIS;
import static io.poolscope.instrument.Operand.TRUE;
import static io.poolscope.instrument.Operand.argument;

import io.poolscope.bootstrap.FutureHooks;

/** FutureTask. A task that succeeds and is read passes none of these hooks. */
final class FutureTaskWeaving extends Weaving {
  private static final Class<?> HOOKS = FutureHooks.class;

  FutureTaskWeaving() {
    super(
        "Failures of submitted and scheduled tasks are not seen",
        "java/util/concurrent/FutureTask");
  }

  @Override
  void plan(String className, String superName, ClassPlan plan) {
    plan.method("cancel").onEntry().call(HOOKS, "cancelling", THIS);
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
