package io.poolscope.instrument;

import static io.poolscope.instrument.JdkCallees.POLL;
import static io.poolscope.instrument.JdkCallees.RUN;
import static io.poolscope.instrument.Operand.KEPT;
import static io.poolscope.instrument.Operand.TOP;
import static io.poolscope.instrument.Operand.argument;

import io.poolscope.bootstrap.PoolHooks;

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
  void plan(String className, String superName, ClassPlan plan) {
    MethodPlan policy = plan.method("rejectedExecution");
    if (className.equals(DISCARD_OLDEST)) {
      policy.after(POLL).call(PoolHooks.class, "evicted", TOP, argument(1));
    } else {
      policy.before(RUN).call(PoolHooks.class, "callerRuns", argument(1), argument(0));
      policy.after(RUN).call(PoolHooks.class, "callerRan", KEPT);
      policy.onThrow().call(PoolHooks.class, "callerRan", KEPT);
    }
  }
}
