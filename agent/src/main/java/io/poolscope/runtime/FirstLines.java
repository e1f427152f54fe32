package io.poolscope.runtime;

import io.poolscope.gauge.ApplicationCalls;
import io.poolscope.local.Shortages;
import io.poolscope.weave.MethodLines;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Asks for a class file, which the application's class loader has to open. */
final class FirstLines implements BiFunction<Class<?>, String, @Nullable Integer> {
  private static final int UNKNOWN = -1;

  @Override
  public @Nullable Integer apply(Class<?> type, String method) {
    ClassLoader loader = type.getClassLoader();
    Integer line =
        Shortages.shortage() != null
            ? null
            : ApplicationCalls.ask(
                loader == null ? type : loader, "getResourceAsStream", () -> lineOf(type, method));
    return line == null || line == UNKNOWN ? null : line;
  }

  private static int lineOf(Class<?> type, String method) {
    Integer line = MethodLines.firstLine(type, method);
    return line == null ? UNKNOWN : line;
  }
}
