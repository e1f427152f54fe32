package io.poolscope.capture.failure;

import io.poolscope.jvm.Frames;
import io.poolscope.jvm.JvmAccess;
import io.poolscope.jvm.PrivateFields;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Tells whether a failure really reaches the application's code. */
public final class FailureReaders {
  private static final String FAILED_RESULT = "java.util.concurrent.CompletableFuture$AltResult";

  private static final ClassValue<Boolean> OVERRIDES =
      new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return declares(type, "setException", Throwable.class);
        }
      };

  /** The methods that make up get(), in FutureTask and in Guava's futures. */
  private static final List<String> WITHIN_GET =
      Arrays.asList("report", "get", "getDoneValue", "blockingGet");

  private FailureReaders() {}

  /** Such a FutureTask is handed its failure, usually to log it. */
  public static boolean overridesSetException(Class<?> futureClass) {
    return OVERRIDES.get(futureClass);
  }

  /**
   * For an exception that leaves the current thread's task: whether it goes to code that the
   * application has put there for it. The JVM's own handler only prints it.
   */
  static boolean hasHandler(@Nullable Object pool) {
    Thread thread = Thread.currentThread();
    ThreadGroup group = thread.getThreadGroup();
    return Thread.getDefaultUncaughtExceptionHandler() != null
        || PrivateFields.read(thread, "uncaughtExceptionHandler") != null
        || (group != null && group.getClass() != ThreadGroup.class)
        || (pool != null
            && declares(pool.getClass(), "afterExecute", Runnable.class, Throwable.class));
  }

  /** invokeAll calls get() only to wait, and throws the failure away. */
  public static boolean callerSeesFailure() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String owner = frame.getClassName();
      if (!Frames.isAgent(owner) && !WITHIN_GET.contains(frame.getMethodName())) {
        return !(frame.getMethodName().equals("invokeAll") && Frames.isJdk(owner));
      }
    }
    return true;
  }

  /** Whether the class, or one that it extends, has the method outside the JDK. */
  private static boolean declares(Class<?> type, String method, Class<?>... parameters) {
    if (type.getClassLoader() == null) {
      return false;
    }
    Method own =
        JvmAccess.privileged(
            new JvmAccess.Reflection<Method>() {
              @Override
              protected Method lookUp() throws NoSuchMethodException {
                return type.getDeclaredMethod(method, parameters);
              }
            });
    return own != null || declares(type.getSuperclass(), method, parameters);
  }

  /** The exception in a CompletableFuture or in its raw result, if there is one. */
  public static @Nullable Throwable stageFailure(@Nullable Object resultOrFuture) {
    Object result =
        resultOrFuture instanceof CompletableFuture
            ? PrivateFields.read(resultOrFuture, "result")
            : resultOrFuture;
    return result != null && result.getClass().getName().equals(FAILED_RESULT)
        ? (Throwable) PrivateFields.read(result, "ex")
        : null;
  }
}
