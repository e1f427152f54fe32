package io.poolscope.capture.threadlocal;

import io.poolscope.jvm.Frames;
import io.poolscope.model.ApplicationPackages;
import io.poolscope.model.FrameText;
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

  private static final String[] GETTERS = {"get", "current"};

  final List<String> classes = new ArrayList<>();

  /**
   * From the innermost that is no plumbing: the first two, and then the first of each further
   * project.
   */
  final List<String> frames = new ArrayList<>();

  /** The innermost is a holder's own setter or getter, which says little. */
  private final boolean isInAccessor;

  /** A set, or a get on the way to changing the value, as in MDC.put. */
  final boolean writes;

  AccessSite(boolean isSet) {
    List<StackTraceElement> stack = new ArrayList<>();
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String owner = frame.getClassName();
      if (!Frames.isAgent(owner) && !owner.startsWith("java.lang.ThreadLocal")) {
        stack.add(frame);
      }
    }
    boolean viaSetter = false;
    int first = 0;
    for (; first < stack.size() - 1 && isPlumbing(stack.get(first).getClassName()); first++) {
      viaSetter |= isSetter(stack.get(first));
    }
    for (int i = 0; i < stack.size() && classes.size() < NEAREST_CLASSES; i++) {
      if (!classes.contains(stack.get(i).getClassName())) {
        classes.add(stack.get(i).getClassName());
      }
    }
    writes = isSet || viaSetter || (!stack.isEmpty() && isSetter(stack.get(first)));
    isInAccessor =
        first == 0
            && !stack.isEmpty()
            && (isSetter(stack.get(0))
                || Frames.startsWithAny(stack.get(0).getMethodName(), GETTERS));
    String project = "";
    for (int i = first; i < stack.size() && frames.size() < NEAREST_CLASSES; i++) {
      String owner = stack.get(i).getClassName();
      if (i == first
          || (!Frames.isJdk(owner)
              && !Frames.isGenerated(owner)
              && (i == first + 1 || !ApplicationPackages.projectOf(owner).equals(project)))) {
        frames.add(Frames.spell(stack.get(i)));
        project = ApplicationPackages.projectOf(owner);
      }
    }
  }

  /** With the application's line that led there, if that is another. */
  @Nullable String describe(ApplicationPackages application) {
    if (frames.isEmpty()) {
      return null;
    }
    boolean isInLibrary = application.exclude(FrameText.className(frames.get(0)));
    for (int i = 1; i < frames.size() && (isInLibrary || isInAccessor); i++) {
      if (!isInLibrary || application.contain(FrameText.className(frames.get(i)))) {
        return frames.get(0) + ", called from " + frames.get(i);
      }
    }
    return frames.get(0);
  }

  private static boolean isPlumbing(String className) {
    return Frames.isJdk(className) || Frames.startsWithAny(className, LOGGING);
  }

  private static boolean isSetter(StackTraceElement frame) {
    return Frames.startsWithAny(frame.getMethodName(), SETTERS);
  }
}
