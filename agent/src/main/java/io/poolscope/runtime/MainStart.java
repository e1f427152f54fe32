package io.poolscope.runtime;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.poolscope.jvm.Frames;
import io.poolscope.jvm.Threads;

/** Tells when the JVM has run the premain of every agent, and has gone on to the program. */
final class MainStart {
  private static final long LOOK_NANOS = MILLISECONDS.toNanos(20);

  /** A second's worth. A program that embeds the JVM may never show a frame of its own. */
  private static final int MAX_UNCLEAR_LOOKS = 50;

  private MainStart() {}

  /** The launcher is the thread that called premain. */
  static void await(Thread launcher) {
    int unclear = 0;
    while (launcher.isAlive() && unclear < MAX_UNCLEAR_LOOKS) {
      StackTraceElement[] stack = Threads.stackOf(launcher);
      StackTraceElement entry = stack.length == 0 ? null : stack[stack.length - 1];
      if (entry != null && isOfProgram(entry)) {
        return;
      }
      unclear = entry != null && isOfLaunch(entry) ? 0 : unclear + 1;
      AgentThreads.pause(LOOK_NANOS);
    }
  }

  private static boolean isOfProgram(StackTraceElement entry) {
    return entry.getMethodName().equals("main") || !Frames.isJdk(entry.getClassName());
  }

  private static boolean isOfLaunch(StackTraceElement entry) {
    return entry.getClassName().startsWith("sun.instrument.")
        || entry.getClassName().startsWith("sun.launcher.");
  }
}
