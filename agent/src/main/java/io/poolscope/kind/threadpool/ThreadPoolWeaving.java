package io.poolscope.kind.threadpool;

import static io.poolscope.kind.JdkCallees.OFFER;
import static io.poolscope.kind.JdkCallees.REMOVE;
import static io.poolscope.weave.Operand.FALSE;
import static io.poolscope.weave.Operand.KEPT;
import static io.poolscope.weave.Operand.RECEIPT;
import static io.poolscope.weave.Operand.THIS;
import static io.poolscope.weave.Operand.TOP;
import static io.poolscope.weave.Operand.TRUE;
import static io.poolscope.weave.Operand.argument;
import static io.poolscope.weave.Operand.field;

import io.poolscope.bootstrap.RejectionHooks;
import io.poolscope.bootstrap.RemovalHooks;
import io.poolscope.bootstrap.RunHooks;
import io.poolscope.bootstrap.SubmissionHooks;
import io.poolscope.weave.Callee;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.MethodPlan;
import io.poolscope.weave.Weaving;

/**
 * ThreadPoolExecutor. A run lasts from one getTask to the next, which old workers also enter anew.
 */
public final class ThreadPoolWeaving extends Weaving {
  public static final Callee IS_CANCELLED =
      Callee.of("java/util/concurrent/Future", "isCancelled", "()Z");

  public ThreadPoolWeaving() {
    super("Thread pools are not measured", "java/util/concurrent/ThreadPoolExecutor");
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    // The other constructors all end up in this one.
    plan.method(
            "<init>",
            "(IIJLjava/util/concurrent/TimeUnit;Ljava/util/concurrent/BlockingQueue;"
                + "Ljava/util/concurrent/ThreadFactory;L")
        .onReturn()
        .call(SubmissionHooks.class, "created", THIS);
    planAdmission(plan.method("execute"));
    plan.method("reject").onEntry().call(RejectionHooks.class, "rejected", THIS, argument(0));
    plan.method("advanceRunState").onEntry().call(SubmissionHooks.class, "shuttingDown", THIS);
    planWorkers(plan);
    planRemovals(plan, IS_CANCELLED.times(2));
  }

  public static void planAdmission(MethodPlan execute) {
    Callee workerCount = Callee.own("workerCountOf", "(I)I").times(2);
    Callee addWorker = Callee.own("addWorker", "(Ljava/lang/Runnable;Z)Z").times(3);
    Callee withdraw = Callee.own("remove", "(Ljava/lang/Runnable;)Z");
    // Not on entry: another agent's code may stand there, and swap the task for its own wrapper.
    execute
        .before(workerCount)
        .occurrence(0)
        .call(SubmissionHooks.class, "submitted", argument(0), THIS);
    // The call in between, number 1, only makes sure that a worker exists.
    execute
        .before(addWorker)
        .occurrence(0)
        .call(SubmissionHooks.class, "handing", argument(0), KEPT, RECEIPT);
    execute
        .after(addWorker)
        .occurrence(0)
        .call(SubmissionHooks.class, "handed", TOP, THIS, TRUE, KEPT, RECEIPT);
    execute
        .before(addWorker)
        .occurrence(2)
        .call(SubmissionHooks.class, "handing", argument(0), KEPT, RECEIPT);
    execute
        .after(addWorker)
        .occurrence(2)
        .call(SubmissionHooks.class, "handed", TOP, THIS, FALSE, KEPT, RECEIPT);
    execute.before(OFFER).call(SubmissionHooks.class, "offering", argument(0), KEPT, RECEIPT);
    execute.after(OFFER).call(SubmissionHooks.class, "offered", TOP, argument(0), KEPT, RECEIPT);
    execute.before(withdraw).call(RemovalHooks.class, "withdrawing", THIS, argument(0));
    execute.after(withdraw).call(RemovalHooks.class, "withdrawn", TOP, KEPT);
  }

  public static void planWorkers(ClassPlan plan) {
    MethodPlan runWorker = plan.method("runWorker");
    runWorker
        .onEntry()
        .call(
            RunHooks.class,
            "workerStarted",
            THIS,
            field(argument(0), "$Worker", "firstTask", "Ljava/lang/Runnable;"));
    Callee afterExecute =
        Callee.own("afterExecute", "(Ljava/lang/Runnable;Ljava/lang/Throwable;)V").times(2);
    runWorker.before(afterExecute).call(RunHooks.class, "threw", TOP);
    MethodPlan getTask = plan.method("getTask");
    getTask.onEntry().call(RunHooks.class, "idle", THIS);
    getTask.onReturn().call(RunHooks.class, "started", TOP, THIS);
    plan.method("processWorkerExit").onEntry().call(RunHooks.class, "workerEnded");
  }

  public static void planRemovals(ClassPlan plan, Callee isCancelled) {
    plan.method("remove").after(REMOVE).call(RemovalHooks.class, "removed", TOP, THIS, argument(0));
    plan.method("drainQueue").onReturn().call(RemovalHooks.class, "drained", TOP, THIS);
    // purge removes exactly those futures that it finds cancelled.
    MethodPlan purge = plan.method("purge");
    purge.before(isCancelled).keep(TOP);
    purge.after(isCancelled).call(RemovalHooks.class, "removed", TOP, THIS, KEPT);
  }
}
