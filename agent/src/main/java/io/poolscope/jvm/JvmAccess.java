package io.poolscope.jvm;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the agent may do beyond plain reflection. Packages are opened to the agent's module alone.
 */
public final class JvmAccess {
  private static final @Nullable Method GET_MODULE = getModule();
  private static volatile @Nullable Instrumentation instrumentation;

  private JvmAccess() {}

  public static void grant(Instrumentation granted) {
    instrumentation = granted;
  }

  public static Instrumentation instrumentation() {
    return Objects.requireNonNull(instrumentation);
  }

  public static Class<?>[] loadedClasses() {
    Instrumentation granted = instrumentation;
    return granted == null ? new Class<?>[0] : granted.getAllLoadedClasses();
  }

  /** Opens the package of this class to the agent. JDK 8 has no modules, so there all is open. */
  public static void open(Class<?> type) throws ReflectiveOperationException {
    Instrumentation granted = instrumentation;
    if (GET_MODULE == null || granted == null) {
      return;
    }
    Class<?> moduleType = GET_MODULE.getReturnType();
    Object module = GET_MODULE.invoke(type);
    Object agent = GET_MODULE.invoke(JvmAccess.class);
    String packageName = type.getName().substring(0, Math.max(0, type.getName().lastIndexOf('.')));
    // Not isOpen: up to JDK 15 that is also true where access is only tolerated, with a warning.
    if ((Boolean) moduleType.getMethod("isNamed").invoke(module)) {
      Instrumentation.class
          .getMethod(
              "redefineModule", moduleType, Set.class, Map.class, Map.class, Set.class, Map.class)
          .invoke(
              granted,
              module,
              Collections.emptySet(),
              Collections.emptyMap(),
              Collections.singletonMap(packageName, Collections.singleton(agent)),
              Collections.emptySet(),
              Collections.emptyMap());
    }
  }

  /** Whether reading its static fields is free of side effects. False if this JVM does not tell. */
  public static boolean isInitialized(Class<?> type) {
    try {
      return Initialization.SHOULD_INITIALIZE != null
          && !(Boolean) Initialization.SHOULD_INITIALIZE.invoke(Initialization.UNSAFE, type);
    } catch (ReflectiveOperationException e) {
      return false;
    }
  }

  /**
   * Runs reflection with the agent's own rights, whatever application code is further down the
   * stack.
   */
  public static <T> @Nullable T privileged(Reflection<T> reflection) {
    return AccessController.doPrivileged(reflection);
  }

  /**
   * A look-up that gives null if this JVM or class does not have, or does not allow, what it wants.
   */
  public abstract static class Reflection<T> implements PrivilegedAction<T> {
    protected abstract @Nullable T lookUp() throws ReflectiveOperationException;

    @Override
    public final @Nullable T run() {
      try {
        return lookUp();
      } catch (ReflectiveOperationException | RuntimeException | LinkageError unavailable) {
        return null;
      }
    }
  }

  /** Apart, so that it is set up only when a ThreadLocal needs a name. */
  private static final class Initialization {
    static final @Nullable Object UNSAFE =
        privileged(
            new Reflection<Object>() {
              @Override
              protected Object lookUp() throws ReflectiveOperationException {
                Class<?> unsafe =
                    Class.forName(
                        GET_MODULE == null ? "sun.misc.Unsafe" : "jdk.internal.misc.Unsafe");
                open(unsafe);
                Field instance = unsafe.getDeclaredField("theUnsafe");
                instance.setAccessible(true);
                return instance.get(null);
              }
            });
    static final @Nullable Method SHOULD_INITIALIZE =
        privileged(
            new Reflection<Method>() {
              @Override
              protected @Nullable Method lookUp() throws ReflectiveOperationException {
                return UNSAFE == null
                    ? null
                    : UNSAFE.getClass().getMethod("shouldBeInitialized", Class.class);
              }
            });
  }

  private static @Nullable Method getModule() {
    try {
      return Class.class.getMethod("getModule");
    } catch (NoSuchMethodException jdk8) {
      return null;
    }
  }
}
