package io.poolscope.kind.netty;

import static io.poolscope.weave.Operand.THIS;

import io.poolscope.bootstrap.SubmissionHooks;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.Weaving;

/** Where a group is made, gets a thread, and is shut down. No hook stands in a loop's turn. */
final class NettyWeaving extends Weaving {
  private static final String GROUP = "/util/concurrent/MultithreadEventExecutorGroup";
  private static final String EXECUTOR = "/util/concurrent/SingleThreadEventExecutor";
  private final int kind;

  NettyWeaving(int kind) {
    super("Netty's event loops may show as thread groups");
    this.kind = kind;
  }

  @Override
  public boolean covers(String className) {
    return className.endsWith(GROUP) || className.endsWith(EXECUTOR);
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    if (className.endsWith(GROUP)) {
      // The other constructors all end up in this one, and Netty 4.0 has none like it.
      String chooser = className.replace(GROUP, "/util/concurrent/EventExecutorChooserFactory");
      plan.method("<init>", "(ILjava/util/concurrent/Executor;L" + chooser)
          .optional()
          .onReturn()
          .call(SubmissionHooks.class, "created", THIS);
      plan.method("shutdownGracefully").onEntry().call(SubmissionHooks.class, "shuttingDown", THIS);
      plan.method("shutdown")
          .optional()
          .onEntry()
          .call(SubmissionHooks.class, "shuttingDown", THIS);
    } else {
      plan.method("doStartThread").optional().onEntry().call(kind, "workerStarted", THIS, THIS);
    }
  }
}
