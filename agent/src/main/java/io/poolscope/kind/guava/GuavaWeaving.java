package io.poolscope.kind.guava;

import static io.poolscope.kind.JdkCallees.NEW_EXECUTION_EXCEPTION;
import static io.poolscope.weave.Operand.KEPT;
import static io.poolscope.weave.Operand.THIS;
import static io.poolscope.weave.Operand.TOP;
import static io.poolscope.weave.Operand.argument;

import io.poolscope.bootstrap.FutureHooks;
import io.poolscope.weave.Callee;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.MethodPlan;
import io.poolscope.weave.Weaving;

/**
 * The future that Guava's listening executors submit, which is no FutureTask. Copies of Guava are
 * shaded into many libraries, so only the end of a name is compared and every place is optional.
 */
final class GuavaWeaving extends Weaving {
  private static final String FUTURE = "/util/concurrent/AbstractFuture";
  private static final String TASK =
      "/util/concurrent/TrustedListenableFutureTask$TrustedFutureInterruptibleTask";

  private static final String SCHEDULE =
      "/util/concurrent/MoreExecutors$ScheduledListeningDecorator$NeverSuccessfulListenableFutureTask";

  private final int kind;

  GuavaWeaving(int kind) {
    super("Failures of tasks on Guava's listening executors are not seen, or not their readers");
    this.kind = kind;
  }

  @Override
  public boolean covers(String className) {
    return className.endsWith(TASK)
        || className.endsWith(SCHEDULE)
        || (className.endsWith(FUTURE) && !className.contains("netty"));
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    if (className.endsWith(SCHEDULE)) {
      Callee setException = Callee.own("setException", "(Ljava/lang/Throwable;)Z").optional();
      MethodPlan run = plan.method("run");
      run.before(setException).call(FutureHooks.class, "scheduleFailingWith", TOP);
      run.after(setException).call(FutureHooks.class, "failed", TOP, KEPT);
      return;
    }
    if (className.endsWith(TASK)) {
      String future = className.substring(0, className.lastIndexOf('$'));
      Callee setException =
          Callee.of(future, "setException", "(Ljava/lang/Throwable;)Z").optional();
      for (String name : new String[] {"afterRanInterruptiblyFailure", "afterRanInterruptibly"}) {
        MethodPlan end = plan.method(name).optional();
        end.before(setException).call(FutureHooks.class, "failingWith", TOP);
        end.after(setException).call(FutureHooks.class, "failed", TOP, KEPT);
      }
      return;
    }
    Callee newException =
        NEW_EXECUTION_EXCEPTION.or(
            Callee.of(
                className + "$Failure",
                "newExecutionException",
                "()Ljava/util/concurrent/ExecutionException;"));
    plan.method("getDoneValue", "(Ljava/lang/Object;)")
        .optional()
        .before(newException.optional())
        .call(kind, "read", argument(0));
    plan.method("tryInternalFastPathGetFailure", "()Ljava/lang/Throwable;")
        .optional()
        .onReturn()
        .call(kind, "read", TOP);
    plan.method("cancel", "(Z)").optional().onEntry().call(kind, "cancelling", THIS);
  }
}
