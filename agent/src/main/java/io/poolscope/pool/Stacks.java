package io.poolscope.pool;

/** Reads another thread's stack with the agent's own rights. */
final class Stacks {
  private Stacks() {}

  /** Innermost first. Empty where it is not allowed. */
  static StackTraceElement[] of(Thread thread) {
    StackTraceElement[] stack =
        JvmAccess.privileged(
            new JvmAccess.Reflection<StackTraceElement[]>() {
              @Override
              protected StackTraceElement[] lookUp() {
                return thread.getStackTrace();
              }
            });
    return stack == null ? new StackTraceElement[0] : stack;
  }
}
