package io.poolscope.kind.scheduled;

import static io.poolscope.kind.JdkCallees.QUEUE;
import static io.poolscope.kind.JdkCallees.REMOVE;
import static io.poolscope.weave.Operand.KEPT;
import static io.poolscope.weave.Operand.THIS;
import static io.poolscope.weave.Operand.TOP;
import static io.poolscope.weave.Operand.argument;

import io.poolscope.bootstrap.RemovalHooks;
import io.poolscope.bootstrap.SubmissionHooks;
import io.poolscope.weave.Callee;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.MethodPlan;
import io.poolscope.weave.Weaving;

/** ScheduledThreadPoolExecutor, whose tasks never pass through execute. */
public final class SchedulerWeaving extends Weaving {

  public SchedulerWeaving() {
    super(
        "Submissions to schedulers are not counted",
        "java/util/concurrent/ScheduledThreadPoolExecutor");
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    plan.method("delayedExecute")
        .onEntry()
        .call(SubmissionHooks.class, "submitted", argument(0), THIS);
    Callee add = Callee.of(QUEUE, "add", "(Ljava/lang/Object;)Z");
    plan.method("reExecutePeriodic")
        .before(add)
        .call(SubmissionHooks.class, "submitted", TOP, THIS);
    MethodPlan onShutdown = plan.method("onShutdown");
    onShutdown.before(REMOVE).keep(TOP);
    onShutdown.after(REMOVE).call(RemovalHooks.class, "removed", TOP, THIS, KEPT);
    onShutdown
        .before(Callee.of(QUEUE, "clear", "()V").optional())
        .call(RemovalHooks.class, "drained", TOP, THIS);
  }
}
