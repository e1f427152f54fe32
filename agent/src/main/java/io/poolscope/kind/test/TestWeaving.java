package io.poolscope.kind.test;

import static io.poolscope.weave.Operand.KEPT;
import static io.poolscope.weave.Operand.THIS;
import static io.poolscope.weave.Operand.argument;

import io.poolscope.weave.ClassPlan;
import io.poolscope.weave.MethodPlan;
import io.poolscope.weave.Operand;
import io.poolscope.weave.Weaving;

/**
 * Where each framework executes one test, with the set-up and clean-up that are that test's alone,
 * and where a test starts a thread.
 */
final class TestWeaving extends Weaving {
  private static final String PLATFORM =
      "org/junit/platform/engine/support/hierarchical/NodeTestTask";
  private static final String JUNIT_4 = "org/junit/runners/ParentRunner";
  private static final String JUNIT_3 = "junit/framework/TestCase";
  private static final String THREAD = "java/lang/Thread";
  private static final String TESTNG_6 = "org/testng/internal/Invoker";

  private final int kind;

  TestWeaving(int kind) {
    super(
        "Findings may not name their tests",
        PLATFORM,
        JUNIT_4,
        JUNIT_3,
        THREAD,
        TESTNG_6,
        "org/testng/internal/TestInvoker",
        "org/testng/internal/invokers/TestInvoker");
    this.kind = kind;
  }

  @Override
  public void plan(String className, String superName, ClassPlan plan) {
    switch (className) {
      case PLATFORM:
        enclose(plan.method("execute", "()"), THIS);
        break;
      case JUNIT_4:
        // Before 4.9 there is no such method.
        enclose(plan.method("runLeaf").optional(), argument(1));
        break;
      case JUNIT_3:
        enclose(plan.method("runBare"), THIS);
        break;
      case THREAD:
        plan.method("start", "()").onEntry().call(kind, "threadStarting", THIS);
        break;
      case TESTNG_6:
        // TestNG 7 has kept the class, without the method.
        enclose(
            plan.method("invokeMethod", "(Ljava/lang/Object;Lorg/testng/ITestNGMethod;").optional(),
            argument(1));
        break;
      default:
        enclose(plan.method("invokeMethod"), argument(0));
    }
  }

  private void enclose(MethodPlan method, Operand description) {
    method.onEntry().call(kind, "testStarted", description);
    method.onReturn().call(kind, "testEnded", KEPT);
    method.onThrow().call(kind, "testEnded", KEPT);
  }
}
