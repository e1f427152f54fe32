package io.poolscope.pool;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the tasks of one class are: the application's own code, or a wrapper around it. */
final class TaskShape extends WeakTable.Entry {
  private static final List<String> WRAPPED_NAMES =
      Arrays.asList(
          "delegate",
          "runnable",
          "callable",
          "supplier",
          "task",
          "command",
          "wrapped",
          "original",
          "target",
          "inner",
          "actual",
          "r");
  private static final String[] WRAPPER_WORDS = {
    "Wrap", "Decorat", "Delegat", "Adapter", "Context", "Runnable", "Callable"
  };

  static final String GUAVA_TASK = ".util.concurrent.TrustedListenableFutureTask";

  final TaskType type;

  /** Spring has used it as a wrapper, and it does not show what it wraps. */
  volatile boolean hidesTask;

  // Fields are kept by name, since a Field would pin the class.
  private final @Nullable String wrapped;
  private final @Nullable String invoked;
  private final ConcurrentMap<String, TaskType> methods = new ConcurrentHashMap<>(2);

  TaskShape(Class<?> taskClass) {
    super(taskClass);
    wrapped = wrappedField(taskClass);
    invoked =
        taskClass.getName().startsWith("org.springframework.") ? methodField(taskClass) : null;
    type = Lambdas.isLambda(taskClass) ? Lambdas.typeOf(taskClass) : classType(taskClass);
  }

  boolean isOwnType() {
    return wrapped == null && invoked == null && !hidesTask;
  }

  /** The next layer, or null if this is the innermost. */
  @Nullable Object inside(Object task) {
    return wrapped == null || invoked != null ? null : PrivateFields.read(task, wrapped);
  }

  /** Spring runs an annotated method through one class of its own that holds the Method. */
  TaskType typeOf(Object task) {
    Object method = invoked == null ? null : PrivateFields.read(task, invoked);
    return method instanceof Method ? typeOf((Method) method) : HiddenTasks.typeOf(task, type);
  }

  private TaskType typeOf(Method method) {
    String owner = method.getDeclaringClass().getName();
    String key = owner + "." + method.getName();
    TaskType known = methods.get(key);
    return known != null
        ? known
        : methods.computeIfAbsent(key, unused -> new TaskType(owner, method.getName(), null));
  }

  private static TaskType classType(Class<?> taskClass) {
    // The name of a hidden class ends in an address.
    int address = taskClass.getName().indexOf('/');
    return new TaskType(
        address < 0 ? taskClass.getName() : taskClass.getName().substring(0, address), null, null);
  }

  private static @Nullable String methodField(Class<?> taskClass) {
    for (Field field : PrivateFields.of(taskClass)) {
      if (field.getType() == Method.class) {
        return field.getName();
      }
    }
    return null;
  }

  private static @Nullable String wrappedField(Class<?> taskClass) {
    if (taskClass.getName().startsWith("java.util.concurrent.CompletableFuture$")) {
      return "fn";
    }
    if (taskClass.getName().endsWith(GUAVA_TASK)) {
      return "task";
    }
    if (taskClass
        .getName()
        .endsWith(".ThreadPoolTaskScheduler$DelegatingRunnableScheduledFuture")) {
      return "future";
    }
    if (Thread.class.isAssignableFrom(taskClass)) {
      return null;
    }
    Field only = null;
    for (Field field : PrivateFields.of(taskClass)) {
      if (holdsTask(taskClass, field.getType())) {
        if (only != null) {
          return null;
        }
        only = field;
      }
    }
    return only != null && looksLikeWrapper(taskClass, only) ? only.getName() : null;
  }

  /** A field of the application's own type, such as a lambda's {@code this}, is a collaborator. */
  private static boolean holdsTask(Class<?> taskClass, Class<?> held) {
    return held.getClassLoader() == null
        && held != Thread.class
        && (Runnable.class.isAssignableFrom(held)
            || held == Callable.class
            || (held == Supplier.class && Supplier.class.isAssignableFrom(taskClass)));
  }

  /** Tells a wrapper from a task that merely has a callback. */
  private static boolean looksLikeWrapper(Class<?> taskClass, Field field) {
    if (Lambdas.isLambda(taskClass)
        || field.isSynthetic()
        || WRAPPED_NAMES.contains(field.getName())) {
      return true;
    }
    String name = Frames.simpleName(taskClass.getName());
    for (String word : WRAPPER_WORDS) {
      if (name.contains(word)) {
        return true;
      }
    }
    return false;
  }
}
