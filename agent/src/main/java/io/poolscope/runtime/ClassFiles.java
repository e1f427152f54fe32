package io.poolscope.runtime;

import io.poolscope.gauge.ApplicationCalls;
import io.poolscope.jvm.JvmAccess;
import io.poolscope.local.Shortages;
import io.poolscope.weave.MethodLines;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks about class files, which the application's class loaders have to open. */
final class ClassFiles implements BiFunction<Class<?>, String, @Nullable Integer> {
  private static final int NONE = -1;

  /** The first line of the method. */
  @Override
  public @Nullable Integer apply(Class<?> type, String method) {
    Integer line = ask(type, () -> MethodLines.firstLine(type, method));
    return line == null || line == NONE ? null : line;
  }

  /**
   * The line at which this frame took a monitor that it holds. Negative if it holds none, and null
   * if there is no answer now.
   */
  static @Nullable Integer monitorLine(StackTraceElement frame) {
    for (Class<?> type : JvmAccess.loadedClasses()) {
      if (type.getName().equals(frame.getClassName())) {
        return ask(
            type,
            () -> MethodLines.monitorLine(type, frame.getMethodName(), frame.getLineNumber()));
      }
    }
    return NONE;
  }

  private static @Nullable Integer ask(Class<?> type, Supplier<@Nullable Integer> read) {
    ClassLoader loader = type.getClassLoader();
    return Shortages.shortage() != null
        ? null
        : ApplicationCalls.ask(
            loader == null ? type : loader,
            "getResourceAsStream",
            () -> {
              Integer line = read.get();
              return line == null ? NONE : line;
            });
  }
}
