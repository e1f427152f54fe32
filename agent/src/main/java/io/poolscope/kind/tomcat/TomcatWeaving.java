package io.poolscope.kind.tomcat;

import static io.poolscope.weave.Operand.KEPT;
import static io.poolscope.weave.Operand.THIS;
import static io.poolscope.weave.Operand.TOP;
import static io.poolscope.weave.Operand.argument;

import io.poolscope.bootstrap.RejectionHooks;
import io.poolscope.bootstrap.SubmissionHooks;
import io.poolscope.kind.JdkCallees;
import io.poolscope.kind.threadpool.ThreadPoolWeaving;
import io.poolscope.weave.Callee;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.MethodPlan;
import io.poolscope.weave.Weaving;

/**
 * Tomcat's ThreadPoolExecutor. Up to 9.0.50 it extends the JDK's, which is woven already; since
 * then it is a copy of it.
 */
final class TomcatWeaving extends Weaving {
  TomcatWeaving() {
    super("Tomcat's pools are not measured", "org/apache/tomcat/util/threads/ThreadPoolExecutor");
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    // Only the overload that catches a rejection asks for the queue, to force the task into it.
    MethodPlan execute = plan.method("execute").callsInOneOverload();
    String queue = "()L" + JdkCallees.QUEUE + ";";
    Callee getQueue = Callee.own("getQueue", queue).or(Callee.of(superName, "getQueue", queue));
    execute.before(getQueue.times(1, 2)).keep(argument(0));
    execute.onThrow().call(RejectionHooks.class, "refused", TOP, THIS, KEPT);
    if (superName.equals("java/util/concurrent/ThreadPoolExecutor")) {
      return;
    }
    MethodPlan constructor =
        plan.method(
            "<init>",
            "(IIJLjava/util/concurrent/TimeUnit;Ljava/util/concurrent/BlockingQueue;"
                + "Ljava/util/concurrent/ThreadFactory;L");
    // Before a worker starts, or the pool would seem to be older than the agent.
    Callee prestart = Callee.own("prestartAllCoreThreads", "()I").optional();
    constructor.before(prestart).call(SubmissionHooks.class, "created", THIS);
    constructor.onReturn().call(SubmissionHooks.class, "created", THIS);
    ThreadPoolWeaving.planAdmission(plan.method("executeInternal"));
    plan.method("reject").onEntry().call(RejectionHooks.class, "rejected", THIS, argument(0));
    plan.method("advanceRunState").onEntry().call(SubmissionHooks.class, "shuttingDown", THIS);
    ThreadPoolWeaving.planWorkers(plan);
    ThreadPoolWeaving.planRemovals(plan, ThreadPoolWeaving.IS_CANCELLED.times(1, 2));
  }
}
