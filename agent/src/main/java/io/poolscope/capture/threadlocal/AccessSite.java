package io.poolscope.capture.threadlocal;

import io.poolscope.jvm.Frames;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a ThreadLocal was used, as text. */
final class AccessSite {
  private static final int NEAREST_CLASSES = 6;
  private static final String[] LOGGING = {
    "org.slf4j.", "ch.qos.logback.", "org.apache.logging.", "org.apache.log4j."
  };
  private static final String[] SETTERS = {
    "set", "put", "push", "bind", "enter", "init", "add", "with", "login", "attach"
  };

  final List<String> classes = new ArrayList<>();
  final @Nullable String site;

  /** A set, or a get on the way to changing the value, as in MDC.put. */
  final boolean writes;

  AccessSite(boolean isSet) {
    List<StackTraceElement> frames = new ArrayList<>();
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String owner = frame.getClassName();
      if (!Frames.isAgent(owner) && !owner.startsWith("java.lang.ThreadLocal")) {
        frames.add(frame);
      }
    }
    boolean viaSetter = false;
    int first = 0;
    for (; first < frames.size() - 1 && isPlumbing(frames.get(first).getClassName()); first++) {
      viaSetter |= isSetter(frames.get(first));
    }
    for (int i = 0; i < frames.size() && classes.size() < NEAREST_CLASSES; i++) {
      if (!classes.contains(frames.get(i).getClassName())) {
        classes.add(frames.get(i).getClassName());
      }
    }
    writes = isSet || viaSetter || (!frames.isEmpty() && isSetter(frames.get(first)));
    site = frames.isEmpty() ? null : site(frames, first);
  }

  /** A holder's own setter or getter says little, so its caller is named too. */
  private static String site(List<StackTraceElement> frames, int first) {
    StackTraceElement frame = frames.get(first);
    StackTraceElement caller = first + 1 < frames.size() ? frames.get(first + 1) : null;
    boolean accessor =
        isSetter(frame)
            || frame.getMethodName().startsWith("get")
            || frame.getMethodName().equals("current");
    return Frames.spell(frame)
        + (first == 0 && accessor && caller != null && !Frames.isJdk(caller.getClassName())
            ? ", called from " + Frames.spell(caller)
            : "");
  }

  private static boolean isPlumbing(String className) {
    return Frames.isJdk(className) || Frames.startsWithAny(className, LOGGING);
  }

  private static boolean isSetter(StackTraceElement frame) {
    return Frames.startsWithAny(frame.getMethodName(), SETTERS);
  }
}
