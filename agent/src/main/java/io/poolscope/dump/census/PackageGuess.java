package io.poolscope.dump.census;

import io.poolscope.jvm.Frames;
import io.poolscope.model.ApplicationPackages;
import io.poolscope.stacks.StackReader;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;

/**
 * A dump does not tell where classes come from, so the application's packages are guessed from its
 * frames.
 */
final class PackageGuess {
  private PackageGuess() {}

  /** Those of main, and of what Spring has made a proxy for or calls by reflection. */
  static Set<String> of(Collection<StackTraceElement[]> stacks) {
    StackReader table = new StackReader(() -> ApplicationPackages.UNKNOWN);
    Set<String> packages = new TreeSet<>();
    for (StackTraceElement[] stack : stacks) {
      for (int i = 0; i < stack.length; i++) {
        if ((stack[i].getMethodName().equals("main")
                || stack[i].getClassName().contains("SpringCGLIB$$")
                || isCalledBySpring(stack, i))
            && table.isUnlisted(stack[i])) {
          packages.add(ApplicationPackages.projectOf(stack[i].getClassName()));
        }
      }
    }
    return packages;
  }

  private static boolean isCalledBySpring(StackTraceElement[] stack, int frame) {
    if (Frames.isJdk(stack[frame].getClassName())) {
      return false;
    }
    int caller = frame + 1;
    while (caller < stack.length && Frames.isJdk(stack[caller].getClassName())) {
      caller++;
    }
    return caller < stack.length
        && stack[caller - 1].getClassName().equals("java.lang.reflect.Method")
        && stack[caller]
            .getClassName()
            .matches("org\\.springframework\\..*(HandlerMethod|ScheduledMethodRunnable)");
  }
}
