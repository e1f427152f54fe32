package io.poolscope.kind.spring;

import static io.poolscope.weave.Operand.KEPT;
import static io.poolscope.weave.Operand.TOP;
import static io.poolscope.weave.Operand.argument;

import io.poolscope.bootstrap.FutureHooks;
import io.poolscope.bootstrap.RunHooks;
import io.poolscope.bootstrap.SubmissionHooks;
import io.poolscope.weave.Callee;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.MethodPlan;
import io.poolscope.weave.Weaving;

/**
 * Where Spring hides a task in a TaskDecorator's wrapper, and where it catches a task's failure.
 */
final class SpringWeaving extends Weaving {
  private static final String FUTURES = "org/springframework/util/concurrent/FutureUtils";
  private static final String ASYNC =
      "org/springframework/aop/interceptor/AsyncExecutionAspectSupport";
  private static final String SCHEDULED =
      "org/springframework/scheduling/support/DelegatingErrorHandlingRunnable";

  SpringWeaving() {
    super(
        "Spring's tasks may be named after a wrapper, and their failures may be missed",
        FUTURES,
        ASYNC,
        SCHEDULED,
        "org/springframework/scheduling/concurrent/ThreadPoolTaskExecutor$1",
        "org/springframework/core/task/support/TaskExecutorAdapter");
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    if (className.equals(FUTURES)) {
      Callee fail =
          Callee.of(
              "java/util/concurrent/CompletableFuture",
              "completeExceptionally",
              "(Ljava/lang/Throwable;)Z");
      MethodPlan supplier = plan.method("lambda$toSupplier$0");
      supplier.before(fail).call(FutureHooks.class, "failingWith", TOP);
      supplier.after(fail).call(FutureHooks.class, "failed", TOP, KEPT);
    } else if (className.equals(ASYNC)) {
      Callee handler =
          Callee.of(
              "org/springframework/aop/interceptor/AsyncUncaughtExceptionHandler",
              "handleUncaughtException",
              "(Ljava/lang/Throwable;Ljava/lang/reflect/Method;[Ljava/lang/Object;)V");
      plan.method("handleError").before(handler).call(RunHooks.class, "caught", argument(0));
    } else if (className.equals(SCHEDULED)) {
      Callee handler =
          Callee.of(
                  "org/springframework/util/ErrorHandler",
                  "handleError",
                  "(Ljava/lang/Throwable;)V")
              .times(2);
      // A handler that throws the exception again leaves it to the future.
      MethodPlan run = plan.method("run");
      run.before(handler).keep(TOP);
      run.after(handler).call(RunHooks.class, "caught", KEPT);
    } else {
      Callee decorate =
          Callee.of(
                  "org/springframework/core/task/TaskDecorator",
                  "decorate",
                  "(Ljava/lang/Runnable;)Ljava/lang/Runnable;")
              .optional();
      MethodPlan execute =
          plan.method(className.endsWith("$1") ? "execute" : "doExecute").optional();
      execute.before(decorate).keep(TOP);
      execute.after(decorate).call(SubmissionHooks.class, "wrapped", TOP, KEPT);
    }
  }
}
