package io.poolscope.kind.future;

import static io.poolscope.weave.Operand.KEPT;
import static io.poolscope.weave.Operand.THIS;
import static io.poolscope.weave.Operand.TOP;
import static io.poolscope.weave.Operand.argument;
import static io.poolscope.weave.Operand.field;

import io.poolscope.bootstrap.FutureHooks;
import io.poolscope.weave.Callee;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.MethodPlan;
import io.poolscope.weave.Weaving;

/**
 * CompletableFuture: where a stage fails, and each way in which a failure reaches the application.
 */
public final class CompletableFutureWeaving extends Weaving {
  private static final Class<?> HOOKS = FutureHooks.class;
  private static final String FUTURE = "java/util/concurrent/CompletableFuture";
  private static final String COMPOSE_EXCEPTIONALLY = FUTURE + "$UniComposeExceptionally";

  private static final String RUN = FUTURE + "$AsyncRun";
  private static final String SUPPLY = FUTURE + "$AsyncSupply";

  /** Where a stage runs at once if its source is done. JDK 8 has only the one for compose. */
  private static final String[] RUN_AT_ONCE = {
    "uniApplyNow",
    "uniAcceptNow",
    "uniRunNow",
    "uniComposeStage",
    "biApplyStage",
    "biAcceptStage",
    "biRunStage"
  };

  public CompletableFutureWeaving() {
    super(
        "Failures of CompletableFuture stages are not seen",
        FUTURE,
        COMPOSE_EXCEPTIONALLY,
        RUN,
        SUPPLY);
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    if (className.equals(COMPOSE_EXCEPTIONALLY)) {
      plan.method("tryFire")
          .onEntry()
          .call(HOOKS, "stageRead", field(THIS, "", "src", "L" + FUTURE + ";"));
      return;
    }
    if (className.equals(RUN) || className.equals(SUPPLY)) {
      Callee complete =
          Callee.of(FUTURE, "completeNull", "()Z")
              .or(Callee.of(FUTURE, "completeValue", "(Ljava/lang/Object;)Z"));
      plan.method("run").after(complete).call(HOOKS, "stageCompleted", TOP);
      return;
    }
    // The form with two arguments only passes a failure on to dependents.
    MethodPlan fail = plan.method("completeThrowable", "(Ljava/lang/Throwable;)");
    Callee encode =
        Callee.own("encodeThrowable", "(Ljava/lang/Throwable;)L" + FUTURE + "$AltResult;");
    fail.after(encode).call(HOOKS, "stageFailing", TOP);
    fail.onReturn().call(HOOKS, "failed", TOP, KEPT);
    for (String method : RUN_AT_ONCE) {
      plan.method(method).optional().after(encode.times(0, 2)).call(HOOKS, "stageFailed", TOP);
    }
    for (String reader :
        new String[] {
          "reportGet", "reportJoin", "uniHandle", "uniExceptionally", "uniWhenComplete"
        }) {
      plan.method(reader).onEntry().call(HOOKS, "stageRead", argument(0));
    }
    plan.method("exceptionNow").optional().onReturn().call(HOOKS, "stageRead", THIS);
    plan.method("uniComposeExceptionallyStage").optional().onEntry().call(HOOKS, "stageRead", THIS);
  }
}
