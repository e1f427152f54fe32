package io.poolscope.kind.threadpool;

import static io.poolscope.weave.Operand.THIS;
import static io.poolscope.weave.Operand.argument;

import io.poolscope.bootstrap.RunHooks;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.Weaving;
import java.util.List;

/**
 * For workers that are older than the agent and stay in the old runWorker for life. They show a
 * task or its exception only to these two methods, which a subclass may override without calling
 * super.
 */
final class OldWorkerWeaving extends Weaving {
  OldWorkerWeaving(List<String> poolClasses) {
    super(
        "Workers that are older than the attach are measured only in part",
        poolClasses.toArray(new String[0]));
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    plan.method("beforeExecute", "(Ljava/lang/Thread;Ljava/lang/Runnable;)")
        .optional()
        .onEntry()
        .call(RunHooks.class, "startedInOldWorker", THIS, argument(1));
    plan.method("afterExecute", "(Ljava/lang/Runnable;Ljava/lang/Throwable;)")
        .optional()
        .onEntry()
        .call(RunHooks.class, "threw", argument(1));
  }
}
