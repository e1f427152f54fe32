package io.poolscope.pool;

import io.poolscope.jvm.Frames;
import io.poolscope.model.Activity;
import io.poolscope.model.Cause;
import io.poolscope.model.Occupation;
import java.util.List;
import java.util.regex.Pattern;

/** Tells one of Netty's loops in its own selector from one at work, for any transport. */
public final class EventLoopStack {
  /** The class whose thread runs a loop, without the part of its package that shading changes. */
  public static final String EXECUTOR = ".util.concurrent.SingleThreadEventExecutor";

  /** Netty's methods from which a loop runs a task, or serves a channel that is ready. */
  private static final Pattern DISPATCH =
      Pattern.compile(
          "\\.(run(All)?Tasks?\\w*|safeExecute|process(Selected|Ready|Completions)\\w*|handle|fireChannel\\w+)\\(");

  private EventLoopStack() {}

  public static Occupation occupation(Activity activity, Thread.State state) {
    List<String> stack = activity.stack;
    int loop = stack.size() - 1;
    while (loop >= 0 && !stack.get(loop).contains(EXECUTOR + "$")) {
      loop--;
    }
    // The stack was not read, or is so deep that its start was cut off.
    if (loop < 0) {
      return Occupation.WORKING;
    }
    String netty = stack.get(loop).substring(0, stack.get(loop).indexOf(EXECUTOR) + 1);
    boolean dispatches = false;
    boolean leftNetty = false;
    boolean endsInNetty = true;
    boolean loadsClass = false;
    for (int i = loop - 1; i >= 0; i--) {
      String frame = stack.get(i);
      loadsClass |= frame.startsWith("java.lang.ClassLoader.loadClass(");
      if (!Frames.isJdk(frame)) {
        endsInNetty = frame.startsWith(netty);
        leftNetty |= !endsInNetty;
        dispatches |= endsInNetty && DISPATCH.matcher(frame).find();
      }
    }
    if (!dispatches && (activity.awaitsWork || !leftNetty)) {
      return Occupation.IDLE;
    }
    // Netty's own reads and writes do not wait.
    boolean mayBeQuick =
        state == Thread.State.RUNNABLE && (endsInNetty || activity.cause == Cause.UNKNOWN);
    return activity.cause != Cause.CPU && (mayBeQuick || loadsClass)
        ? Occupation.DOUBTFUL
        : Occupation.WORKING;
  }
}
