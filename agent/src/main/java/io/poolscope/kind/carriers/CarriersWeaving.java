package io.poolscope.kind.carriers;

import static io.poolscope.weave.Operand.NULL;
import static io.poolscope.weave.Operand.THIS;

import io.poolscope.jvm.JavaVersion;
import io.poolscope.jvm.VirtualThreads;
import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.Weaving;

/**
 * One hook, where a carrier takes a virtual thread up. There is none where one starts, parks or
 * ends.
 */
final class CarriersWeaving extends Weaving {
  private final int kind;

  CarriersWeaving(int kind) {
    super("A virtual thread that loops may be taken for stuck", "java/lang/VirtualThread");
    this.kind = kind;
  }

  /**
   * Retransforming it loads ForkJoinWorkerThread, which an agent that comes later may want to
   * weave.
   */
  @Override
  public boolean isDeferred() {
    return JavaVersion.FEATURE >= 19;
  }

  @Override
  public boolean isDue() {
    return VirtualThreads.areInUse();
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    plan.method("runContinuation").onEntry().call(kind, "started", THIS, NULL);
  }
}
