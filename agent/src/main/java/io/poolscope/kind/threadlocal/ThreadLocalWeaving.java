package io.poolscope.kind.threadlocal;

import static io.poolscope.weave.Operand.THIS;
import static io.poolscope.weave.Operand.TOP;
import static io.poolscope.weave.Operand.field;

import io.poolscope.bootstrap.ThreadLocalHooks;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.Operand;
import io.poolscope.weave.Weaving;

/**
 * ThreadLocal. Seeing which keys a task touches spares a scan of the thread's map after each task.
 */
final class ThreadLocalWeaving extends Weaving {
  ThreadLocalWeaving() {
    super("ThreadLocal leaks are not seen", "java/lang/ThreadLocal");
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    Operand hash = field(THIS, "", "threadLocalHashCode", "I");
    plan.method("get", "()").onEntry().call(ThreadLocalHooks.class, "getting", THIS, hash);
    plan.method("set", "(Ljava/lang/Object;)")
        .onEntry()
        .call(ThreadLocalHooks.class, "setting", THIS, hash);
    plan.method("setInitialValue")
        .onReturn()
        .call(ThreadLocalHooks.class, "initialized", TOP, THIS, hash);
  }
}
