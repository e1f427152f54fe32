package io.poolscope.instrument;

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
    setException.before("finishCompletion").call(HOOKS, "failed", TRUE, KEPT);
    // report constructs nothing but the exceptions that get() throws.
    plan.method("report").before("<init>").call(HOOKS, "read", THIS);
    plan.method("exceptionNow").optional().onReturn().call(HOOKS, "read", THIS);
  }
}
