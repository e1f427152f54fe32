package io.poolscope.kind.jetty;

import static io.poolscope.kind.JdkCallees.OFFER;
import static io.poolscope.kind.JdkCallees.POLL;
import static io.poolscope.weave.Operand.KEPT;
import static io.poolscope.weave.Operand.NULL;
import static io.poolscope.weave.Operand.RECEIPT;
import static io.poolscope.weave.Operand.THIS;
import static io.poolscope.weave.Operand.TOP;
import static io.poolscope.weave.Operand.argument;
import static io.poolscope.weave.Operand.field;

import io.poolscope.bootstrap.RunHooks;
import io.poolscope.bootstrap.SubmissionHooks;
import io.poolscope.weave.Callee;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.MethodPlan;
import io.poolscope.weave.Weaving;

/**
 * Jetty's QueuedThreadPool, and the strategy that runs requests past its queue. Shaded ones too.
 */
final class JettyWeaving extends Weaving {
  private static final String POOL = "/jetty/util/thread/QueuedThreadPool";
  private static final String RUNNER = POOL + "$Runner";
  private static final String RESERVED = "/jetty/util/thread/ReservedThreadExecutor$ReservedThread";
  private static final String STRATEGY = "/jetty/util/thread/strategy/AdaptiveExecutionStrategy";
  private static final String OLD_STRATEGY = "/jetty/util/thread/strategy/EatWhatYouKill";

  private final int kind;
  private final boolean oldWorkers;

  /** A job that began before the attach has no hook at its end, so its worker needs others. */
  JettyWeaving(int kind, boolean oldWorkers) {
    super("Jetty's pools are not measured, or only in part");
    this.kind = kind;
    this.oldWorkers = oldWorkers;
  }

  @Override
  public boolean covers(String className) {
    return className.endsWith(POOL)
        || className.endsWith(RUNNER)
        || className.endsWith(STRATEGY)
        || className.endsWith(OLD_STRATEGY)
        || (oldWorkers && className.endsWith(RESERVED));
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    if (className.endsWith(POOL)) {
      planPool(plan);
    } else if (className.endsWith(RUNNER)) {
      String pool = className.substring(0, className.lastIndexOf('$'));
      plan.method("run")
          .onEntry()
          .call(RunHooks.class, "idle", field(THIS, "", "this$0", "L" + pool + ";"));
    } else if (!className.endsWith(RESERVED)) {
      planBypass(plan.method("runTask"));
      // Each version has one of these, for a task that it asks not to block.
      for (String name : new String[] {"invokeTask", "invokeAsNonBlocking", "picRunTask"}) {
        planBypass(plan.method(name, "(Ljava/lang/Runnable;").optional());
      }
    }
    if (oldWorkers) {
      for (String wait :
          new String[] {"idleJobPoll", "produceTask", "reservedWait", "waitForTask"}) {
        plan.method(wait).optional().onEntry().call(RunHooks.class, "betweenTasks");
      }
    }
  }

  private void planPool(ClassPlan plan) {
    // Not the constructor: a pool that has yet to start looks like one that has stopped.
    plan.method("doStart").onEntry().call(SubmissionHooks.class, "created", THIS);
    MethodPlan stop = plan.method("doStop");
    stop.onEntry().call(SubmissionHooks.class, "shuttingDown", THIS);
    stop.after(POLL).call(kind, "removed", TOP, THIS);

    MethodPlan execute = plan.method("execute");
    execute.onEntry().call(kind, "submitted", argument(0), THIS, NULL);
    execute.before(OFFER).call(SubmissionHooks.class, "offering", argument(0), KEPT, RECEIPT);
    execute.after(OFFER).call(SubmissionHooks.class, "offered", TOP, argument(0), KEPT, RECEIPT);
    execute.onThrow().call(kind, "refused", TOP, THIS, argument(0), NULL);

    MethodPlan runJob = plan.method("runJob");
    runJob.onEntry().call(kind, "started", argument(0), THIS);
    runJob.onReturn().call(RunHooks.class, "ended", KEPT);
    runJob.onThrow().call(RunHooks.class, "caught", TOP);
    runJob.onThrow().call(RunHooks.class, "ended", KEPT);
    plan.method("removeThread").onEntry().call(RunHooks.class, "workerEnded");
  }

  /** These methods catch what the task throws, and log it as their last argument. */
  private void planBypass(MethodPlan method) {
    method.onEntry().call(kind, "started", argument(0), NULL);
    Callee warn =
        Callee.of("/slf4j/Logger", "warn", "(Ljava/lang/String;Ljava/lang/Throwable;)V")
            .or(Callee.of("/jetty/util/log/Logger", "warn", "(Ljava/lang/Throwable;)V"));
    method.before(warn.optional()).call(RunHooks.class, "caught", TOP);
    method.onReturn().call(RunHooks.class, "ended", KEPT);
    method.onThrow().call(RunHooks.class, "ended", KEPT);
  }
}
