package io.poolscope.kind.reactor;

import static io.poolscope.weave.Operand.KEPT;
import static io.poolscope.weave.Operand.NULL;
import static io.poolscope.weave.Operand.THIS;
import static io.poolscope.weave.Operand.TOP;
import static io.poolscope.weave.Operand.argument;
import static io.poolscope.weave.Operand.field;

import io.poolscope.bootstrap.RunHooks;
import io.poolscope.weave.Callee;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.MethodPlan;
import io.poolscope.weave.Operand;
import io.poolscope.weave.Weaving;

/**
 * What the hooks in the JDK's executors cannot see: the scheduler itself, its rejections, and the
 * failures that it catches.
 */
final class ReactorWeaving extends Weaving {
  private static final String SCHEDULERS = "reactor/core/scheduler/Schedulers";
  private static final String ELASTIC = "reactor/core/scheduler/BoundedElasticScheduler";
  private static final String BOUNDED_EXECUTOR = ELASTIC + "$BoundedScheduledExecutorService";
  private final int kind;

  ReactorWeaving(int kind) {
    super(
        "Reactor's schedulers are measured only in part",
        SCHEDULERS,
        ELASTIC,
        BOUNDED_EXECUTOR,
        "reactor/core/scheduler/ParallelScheduler",
        "reactor/core/scheduler/SingleScheduler");
    this.kind = kind;
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    if (className.equals(SCHEDULERS)) {
      plan.method("handleError").onEntry().call(RunHooks.class, "caught", argument(0));
    } else if (className.equals(BOUNDED_EXECUTOR)) {
      planRejections(plan);
    } else {
      planScheduler(plan);
    }
  }

  /**
   * Nothing leads from an executor to its scheduler, so an attach finds that when it is next used.
   */
  private void planScheduler(ClassPlan plan) {
    Operand factory = field(THIS, "", "factory", "Ljava/util/concurrent/ThreadFactory;");
    for (String name :
        new String[] {"init", "start", "schedule", "schedulePeriodically", "createWorker"}) {
      plan.method(name).optional().onEntry().call(kind, "created", THIS, factory);
    }
    for (String name : new String[] {"dispose", "disposeGracefully"}) {
      plan.method(name).optional().onEntry().call(kind, "shuttingDown", THIS, factory);
    }
  }

  /** It refuses a task before the JDK's executor hears of it. */
  private void planRejections(ClassPlan plan) {
    Callee check = Callee.own("ensureQueueCapacity", "(I)V").optional();
    for (String name :
        new String[] {"submit", "schedule", "scheduleAtFixedRate", "scheduleWithFixedDelay"}) {
      MethodPlan method = plan.method(name);
      method.before(check).keep(argument(0));
      method.after(check).keep(NULL);
      method.onThrow().call(kind, "refused", TOP, THIS, KEPT, NULL);
    }
  }
}
