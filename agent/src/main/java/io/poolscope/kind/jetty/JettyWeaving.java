package io.poolscope.kind.jetty;

import static io.poolscope.kind.JdkCallees.OFFER;
import static io.poolscope.kind.JdkCallees.POLL;
import static io.poolscope.weave.Operand.KEPT;
import static io.poolscope.weave.Operand.THIS;
import static io.poolscope.weave.Operand.TOP;
import static io.poolscope.weave.Operand.argument;
import static io.poolscope.weave.Operand.field;

import io.poolscope.bootstrap.KindHooks;
import io.poolscope.bootstrap.PoolHooks;
import io.poolscope.weave.Callee;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.MethodPlan;
import io.poolscope.weave.Weaving;

/**
 * Jetty's QueuedThreadPool, and the strategy that runs requests past its queue. Shaded ones too.
 */
public final class JettyWeaving extends Weaving {
  private static final Class<?> HOOKS = KindHooks.class;
  private static final String POOL = "/jetty/util/thread/QueuedThreadPool";
  private static final String RUNNER = POOL + "$Runner";
  private static final String RESERVED = "/jetty/util/thread/ReservedThreadExecutor$ReservedThread";
  private static final String STRATEGY = "/jetty/util/thread/strategy/AdaptiveExecutionStrategy";
  private static final String OLD_STRATEGY = "/jetty/util/thread/strategy/EatWhatYouKill";

  private final boolean oldWorkers;

  /** A job that began before the attach has no hook at its end, so its worker needs others. */
  public JettyWeaving(boolean oldWorkers) {
    super("Jetty's pools are not measured, or only in part");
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
          .call(PoolHooks.class, "idle", field(THIS, "", "this$0", "L" + pool + ";"));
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
        plan.method(wait).optional().onEntry().call(HOOKS, "betweenJobs");
      }
    }
  }

  private static void planPool(ClassPlan plan) {
    // Not the constructor: a pool that has yet to start looks like one that has stopped.
    plan.method("doStart").onEntry().call(PoolHooks.class, "created", THIS);
    MethodPlan stop = plan.method("doStop");
    stop.onEntry().call(PoolHooks.class, "shuttingDown", THIS);
    stop.after(POLL).call(HOOKS, "jobDiscarded", TOP, THIS);

    MethodPlan execute = plan.method("execute");
    execute.onEntry().call(HOOKS, "jobQueueing", THIS, argument(0));
    execute.before(OFFER).call(PoolHooks.class, "offering", KEPT);
    execute.after(OFFER).call(PoolHooks.class, "offered", TOP, KEPT);
    execute.onThrow().call(HOOKS, "refused", TOP, THIS, argument(0));

    MethodPlan runJob = plan.method("runJob");
    runJob.onEntry().call(HOOKS, "jobStarting", THIS, argument(0));
    runJob.onReturn().call(HOOKS, "ended", KEPT);
    runJob.onThrow().call(HOOKS, "caught", TOP);
    runJob.onThrow().call(HOOKS, "ended", KEPT);
    plan.method("removeThread").onEntry().call(PoolHooks.class, "workerEnded");
  }

  /** These methods catch what the task throws, and log it as their last argument. */
  private static void planBypass(MethodPlan method) {
    method.onEntry().call(HOOKS, "jobBypassing", argument(0));
    Callee warn =
        Callee.of("/slf4j/Logger", "warn", "(Ljava/lang/String;Ljava/lang/Throwable;)V")
            .or(Callee.of("/jetty/util/log/Logger", "warn", "(Ljava/lang/Throwable;)V"));
    method.before(warn.optional()).call(HOOKS, "caught", TOP);
    method.onReturn().call(HOOKS, "ended", KEPT);
    method.onThrow().call(HOOKS, "ended", KEPT);
  }
}
