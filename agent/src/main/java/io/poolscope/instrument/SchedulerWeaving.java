package io.poolscope.instrument;

import static io.poolscope.instrument.JdkCallees.QUEUE;
import static io.poolscope.instrument.JdkCallees.REMOVE;
import static io.poolscope.instrument.Operand.KEPT;
import static io.poolscope.instrument.Operand.THIS;
import static io.poolscope.instrument.Operand.TOP;
import static io.poolscope.instrument.Operand.argument;

import io.poolscope.bootstrap.PoolHooks;

/** ScheduledThreadPoolExecutor, whose tasks never pass through execute. */
final class SchedulerWeaving extends Weaving {
  private static final Class<?> HOOKS = PoolHooks.class;

  SchedulerWeaving() {
    super(
        "Submissions to schedulers are not counted",
        "java/util/concurrent/ScheduledThreadPoolExecutor");
  }

  @Override
  void plan(String className, String superName, ClassPlan plan) {
    plan.method("delayedExecute").onEntry().call(HOOKS, "scheduling", argument(0), THIS);
    Callee add = Callee.of(QUEUE, "add", "(Ljava/lang/Object;)Z");
    plan.method("reExecutePeriodic").before(add).call(HOOKS, "scheduling", TOP, THIS);
    MethodPlan onShutdown = plan.method("onShutdown");
    onShutdown.before(REMOVE).keep(TOP);
    onShutdown.after(REMOVE).call(HOOKS, "removed", TOP, THIS, KEPT);
    onShutdown
        .before(Callee.of(QUEUE, "clear", "()V").optional())
        .call(HOOKS, "drained", TOP, THIS);
  }
}
