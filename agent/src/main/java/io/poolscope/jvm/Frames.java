package io.poolscope.jvm;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks the application's frames out of a stack, and spells them. */
public final class Frames {
  private static final String[] JDK = {"java.", "javax.", "jdk.", "sun.", "com.sun."};
  private static final String[] AGENT = {
    "io.poolscope.capture.",
    "io.poolscope.kind.",
    "io.poolscope.task.",
    "io.poolscope.jvm.",
    "io.poolscope.pool.",
    "java.util.concurrent.Poolscope"
  };

  /** Code that makes pools and submits tasks on the application's behalf. */
  private static final String[] GO_BETWEENS = {
    "org.springframework.scheduling.",
    "org.springframework.core.task.",
    "org.springframework.aop.",
    "org.springframework.util.concurrent.",
    "org.eclipse.jetty.",
    "org.jboss.threads.",
    "org.xnio.",
    "reactor.core.",
    "com.google.common.util.concurrent.",
    "io.micrometer.core.instrument.",
    "io.opentelemetry.",
    "com.alibaba.ttl.",
    "kotlin.",
    "scala.concurrent.",
  };

  /** Code that starts beans. Below it there is nothing but the application's main. */
  private static final String[] CONTAINER = {
    "org.springframework.beans.", "org.springframework.context."
  };

  private static final List<String> POOL_METHODS =
      Arrays.asList(
          "<init>",
          "execute",
          "executeInternal",
          "submit",
          "schedule",
          "scheduleAtFixedRate",
          "scheduleWithFixedDelay",
          "invokeAll",
          "invokeAny");

  private Frames() {}

  public static boolean isJdk(String className) {
    return startsWithAny(className, JDK);
  }

  public static boolean isAgent(String className) {
    return startsWithAny(className, AGENT);
  }

  /** A lambda's class, a proxy or a subclass that was made at run time or by a build. */
  public static boolean isGenerated(String className) {
    return className.contains("$$")
        || className.contains("$Proxy")
        || className.contains("Proxy$")
        || className.contains("$ByteBuddy$")
        || className.endsWith("_ClientProxy")
        || className.endsWith("_Subclass");
  }

  public static boolean startsWithAny(String className, String[] prefixes) {
    for (String prefix : prefixes) {
      if (className.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  /** The application's frame that is using this pool now, outside the pool's own class. */
  public static @Nullable StackTraceElement callerOf(@Nullable Object pool) {
    StackTraceElement innermost = null;
    StackTraceElement library = null;
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String name = frame.getClassName();
      // What the JDK sets up for itself has nothing to do with the code that first needed it.
      if (isJdk(name) && frame.getMethodName().equals("<clinit>")) {
        return frame;
      }
      if (isJdk(name)
          || isAgent(name)
          || (isInstance(pool, name) && isPoolMethod(frame))
          || name.contains("$$SpringCGLIB")) {
        continue;
      }
      if (startsWithAny(name, CONTAINER) && innermost != null) {
        return innermost.getClassName().contains(".scheduling.concurrent.") ? null : innermost;
      }
      if (!startsWithAny(name, GO_BETWEENS)) {
        return frame;
      }
      innermost = innermost == null ? frame : innermost;
      library = frame;
    }
    return library;
  }

  /** The first frame outside the JDK, or else the top one. */
  public static @Nullable StackTraceElement firstOutsideJdk(StackTraceElement[] stack) {
    for (StackTraceElement frame : stack) {
      if (!isJdk(frame.getClassName())) {
        return frame;
      }
    }
    return stack.length == 0 ? null : stack[0];
  }

  /** As in a stack trace, but the same on every JDK: no loader and no module. */
  public static String spell(StackTraceElement frame) {
    String file = frame.getFileName() == null ? "Unknown Source" : frame.getFileName();
    String place =
        frame.isNativeMethod()
            ? "Native Method"
            : frame.getLineNumber() < 0 ? file : file + ":" + frame.getLineNumber();
    return frame.getClassName() + "." + frame.getMethodName() + "(" + place + ")";
  }

  public static @Nullable String spellOrNull(@Nullable StackTraceElement frame) {
    return frame == null ? null : spell(frame);
  }

  /**
   * {@code a.Outer$Inner} gives {@code Inner}; an anonymous class keeps its number: {@code
   * Outer$1}.
   */
  public static String simpleName(String className) {
    String name = className.substring(className.lastIndexOf('.') + 1);
    int generated = name.indexOf("$$");
    name = generated > 0 ? name.substring(0, generated) : name;
    for (int at = name.lastIndexOf('$'); at > 0; at = name.lastIndexOf('$', at - 1)) {
      if (at + 1 < name.length() && Character.isLetter(name.charAt(at + 1))) {
        return name.substring(at + 1);
      }
    }
    return name;
  }

  /** The method as it stands in the source: {@code lambda$place$0} gives {@code place}. */
  public static String sourceMethod(String method) {
    String name = method;
    if (name.startsWith("lambda$") && name.indexOf('$', 7) > 7) {
      name = name.substring(7, name.indexOf('$', 7));
    } else if (name.indexOf("$lambda") > 0) {
      name = name.substring(0, name.indexOf("$lambda"));
    }
    if (name.equals("<init>") || name.equals("new")) {
      return "init";
    }
    return name.equals("<clinit>") || name.equals("static") ? "clinit" : name;
  }

  /** As against a static factory in the pool's class, which names the place well. */
  private static boolean isPoolMethod(StackTraceElement frame) {
    return POOL_METHODS.contains(frame.getMethodName());
  }

  private static boolean isInstance(@Nullable Object pool, String className) {
    for (Class<?> c = pool == null ? null : pool.getClass(); c != null; c = c.getSuperclass()) {
      if (c.getName().equals(className)) {
        return true;
      }
    }
    return false;
  }
}
