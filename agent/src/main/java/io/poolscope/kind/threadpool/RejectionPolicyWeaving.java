package io.poolscope.kind.threadpool;

import static io.poolscope.kind.JdkCallees.POLL;
import static io.poolscope.kind.JdkCallees.RUN;
import static io.poolscope.weave.Operand.KEPT;
import static io.poolscope.weave.Operand.TOP;
import static io.poolscope.weave.Operand.argument;

import io.poolscope.bootstrap.RejectionHooks;
import io.poolscope.bootstrap.RemovalHooks;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.MethodPlan;
import io.poolscope.weave.Weaving;

/** The two JDK policies that do something the pool never hears of. */
final class RejectionPolicyWeaving extends Weaving {
  private static final String DISCARD_OLDEST =
      "java/util/concurrent/ThreadPoolExecutor$DiscardOldestPolicy";
  private static final String CALLER_RUNS =
      "java/util/concurrent/ThreadPoolExecutor$CallerRunsPolicy";

  RejectionPolicyWeaving() {
    super(
        "Tasks that a rejection policy evicts or runs are not followed",
        DISCARD_OLDEST,
        CALLER_RUNS);
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    MethodPlan policy = plan.method("rejectedExecution");
    if (className.equals(DISCARD_OLDEST)) {
      policy.after(POLL).call(RemovalHooks.class, "evicted", TOP, argument(1));
    } else {
      policy.before(RUN).call(RejectionHooks.class, "callerRuns", argument(1), argument(0));
      policy.after(RUN).call(RejectionHooks.class, "callerRan", KEPT);
      policy.onThrow().call(RejectionHooks.class, "callerRan", KEPT);
    }
  }
}
