package io.poolscope.kind.thread;

import static io.poolscope.weave.Operand.argument;

import io.poolscope.bootstrap.RunHooks;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.Weaving;

/**
 * Thread. The JVM calls this one method before any handler, so no handler is replaced or bypassed.
 */
final class ThreadWeaving extends Weaving {
  ThreadWeaving() {
    super("Threads that die of an exception are not seen", "java/lang/Thread");
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    plan.method("dispatchUncaughtException").onEntry().call(RunHooks.class, "died", argument(0));
  }
}
