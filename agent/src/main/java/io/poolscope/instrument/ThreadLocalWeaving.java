package io.poolscope.instrument;

import static io.poolscope.instrument.Operand.THIS;
import static io.poolscope.instrument.Operand.field;

import io.poolscope.bootstrap.ThreadLocalHooks;

/**
 * ThreadLocal. Seeing which keys a task touches spares a scan of the thread's map after each task.
 */
final class ThreadLocalWeaving extends Weaving {
  ThreadLocalWeaving() {
    super("ThreadLocal leaks are not seen", "java/lang/ThreadLocal");
  }

  @Override
  void plan(String className, String superName, ClassPlan plan) {
    Operand hash = field(THIS, "", "threadLocalHashCode", "I");
    plan.method("get", "()").onEntry().call(ThreadLocalHooks.class, "getting", THIS, hash);
    plan.method("set", "(Ljava/lang/Object;)")
        .onEntry()
        .call(ThreadLocalHooks.class, "setting", THIS, hash);
    plan.method("setInitialValue")
        .onReturn()
        .call(ThreadLocalHooks.class, "initialized", THIS, hash);
  }
}
