package io.poolscope.task;

import io.poolscope.jvm.Frames;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.jvm.WeakTable;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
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
          "in",
          "r");
  private static final String[] WRAPPER_WORDS = {
    "Wrap", "Decorat", "Delegat", "Adapter", "Context", "Runnable", "Callable"
  };

  private static final String STAGE = "java.util.concurrent.CompletableFuture$";
  private static final String FORK_JOIN_TIMER =
      "java.util.concurrent.DelayScheduler$ScheduledForkJoinTask";
  static final String GUAVA_TASK = ".util.concurrent.TrustedListenableFutureTask";

  final TaskType type;

  /** Spring has used it as a wrapper, and it does not show what it wraps. */
  volatile boolean hidesTask;

  // Weakly, since a Field pins its class. PrivateFields keeps it for as long as the class lives.
  private final @Nullable Reference<Field> wrapped;
  private final @Nullable Reference<Field> invoked;

  /** A fork-join pool's timer holds a Runnable or else a Callable. */
  private final @Nullable Reference<Field> wrappedOtherwise;

  /** The future that a CompletableFuture's task completes. */
  private final @Nullable Reference<Field> completed;

  private final boolean isOfGuava;

  /** The bean on which Spring calls the method, or the invocation that holds it. */
  private final @Nullable Reference<Field> receiver;

  /** By the name of the bean's class, and then of the method. */
  private final ConcurrentMap<String, ConcurrentMap<String, TaskType>> methods =
      new ConcurrentHashMap<>(2);

  /** Racy: any thread works out the same. */
  private @Nullable Naming naming;

  TaskShape(Class<?> taskClass) {
    super(taskClass);
    wrapped = weakly(wrappedField(taskClass));
    String name = taskClass.getName();
    wrappedOtherwise =
        weakly(name.equals(FORK_JOIN_TIMER) ? PrivateFields.find(taskClass, "callable") : null);
    completed = weakly(name.startsWith(STAGE) ? PrivateFields.find(taskClass, "dep") : null);
    isOfGuava = name.endsWith(GUAVA_TASK);
    invoked =
        taskClass.getName().startsWith("org.springframework.")
            ? weakly(methodField(taskClass))
            : null;
    receiver = invoked == null ? null : weakly(receiverField(taskClass));
    type = Lambdas.isLambda(taskClass) ? Lambdas.typeOf(taskClass) : classType(taskClass);
  }

  boolean isOwnType() {
    return wrapped == null && invoked == null && !hidesTask && naming() == null;
  }

  /** The type that a configured field of this task names. */
  @Nullable TaskType namedType(Object task) {
    Naming by = naming();
    return by == null ? null : by.fields.typeOf(read(task, by.field), type);
  }

  private @Nullable Naming naming() {
    NameFields fields = NameFields.current();
    if (fields == null) {
      return null;
    }
    Naming known = naming;
    if (known == null || known.fields != fields) {
      Class<?> taskClass = (Class<?>) get();
      known = new Naming(fields, weakly(taskClass == null ? null : fields.fieldOf(taskClass)));
      naming = known;
    }
    return known.field == null ? null : known;
  }

  /** The next layer, or null if this is the innermost. */
  @Nullable Object inside(Object task) {
    Object inner = invoked != null ? null : read(task, wrapped);
    return inner != null ? inner : read(task, wrappedOtherwise);
  }

  /**
   * Whether it has been cancelled or has timed out, so that it will return at once. Guava then
   * forgets its task.
   */
  boolean isDone(Object task) {
    return isOfGuava
        ? wrapped != null && read(task, wrapped) == null
        : PrivateFields.read(read(task, completed), "result") != null;
  }

  /** Spring runs an annotated method through one class of its own that holds the Method. */
  TaskType typeOf(Object task) {
    Method method = (Method) read(task, invoked);
    return method == null
        ? HiddenTasks.typeOf(task, type)
        : typeOfMethod(beanClass(task, method).getName(), method.getName());
  }

  /** Beans that inherit one method are different work. */
  private Class<?> beanClass(Object task, Method method) {
    Object held = read(task, receiver);
    Object bean =
        method.getDeclaringClass().isInstance(held) ? held : PrivateFields.read(held, "target");
    Class<?> type = bean == null ? null : bean.getClass();
    while (type != null && (type.getName().contains("$$") || Proxy.isProxyClass(type))) {
      type = type.getSuperclass();
    }
    return type != null && method.getDeclaringClass().isAssignableFrom(type)
        ? type
        : method.getDeclaringClass();
  }

  private TaskType typeOfMethod(String owner, String method) {
    Map<String, TaskType> ofOwner = methods.get(owner);
    TaskType known = ofOwner == null ? null : ofOwner.get(method);
    return known != null
        ? known
        : methods
            .computeIfAbsent(owner, unused -> new ConcurrentHashMap<>(2))
            .computeIfAbsent(method, unused -> new TaskType(owner, method, null));
  }

  private static @Nullable Reference<Field> weakly(@Nullable Field field) {
    return field == null ? null : new WeakReference<>(field);
  }

  private static @Nullable Object read(Object task, @Nullable Reference<Field> held) {
    Field field = held == null ? null : held.get();
    return field == null ? null : PrivateFields.read(task, field);
  }

  private static TaskType classType(Class<?> taskClass) {
    // The name of a hidden class ends in an address.
    int address = taskClass.getName().indexOf('/');
    return new TaskType(
        address < 0 ? taskClass.getName() : taskClass.getName().substring(0, address), null, null);
  }

  private static @Nullable Field methodField(Class<?> taskClass) {
    for (Field field : PrivateFields.of(taskClass)) {
      if (field.getType() == Method.class) {
        return field;
      }
    }
    return null;
  }

  private static @Nullable Field receiverField(Class<?> taskClass) {
    for (Field field : PrivateFields.of(taskClass)) {
      if (field.getName().equals("target")
          || field.getType().getName().endsWith(".MethodInvocation")) {
        return field;
      }
    }
    return null;
  }

  private static @Nullable Field wrappedField(Class<?> taskClass) {
    if (taskClass.getName().equals(FORK_JOIN_TIMER)) {
      return PrivateFields.find(taskClass, "runnable");
    }
    if (taskClass.getName().startsWith(STAGE)) {
      return PrivateFields.find(taskClass, "fn");
    }
    if (taskClass.getName().endsWith(GUAVA_TASK)) {
      return PrivateFields.find(taskClass, "task");
    }
    if (taskClass
        .getName()
        .endsWith(".ThreadPoolTaskScheduler$DelegatingRunnableScheduledFuture")) {
      return PrivateFields.find(taskClass, "future");
    }
    if (Thread.class.isAssignableFrom(taskClass)) {
      return null;
    }
    List<Field> held = new ArrayList<>();
    Field named = null;
    for (Field field : PrivateFields.of(taskClass)) {
      if (holdsTask(taskClass, field)) {
        held.add(field);
        named = named == null && isNamedAsWrapped(field) ? field : named;
      }
    }
    // Beside the task, a wrapper can hold callbacks.
    return held.size() != 1 ? named : looksLikeWrapper(taskClass, held.get(0)) ? held.get(0) : null;
  }

  /** A field of the application's own type, such as a lambda's {@code this}, is a collaborator. */
  private static boolean holdsTask(Class<?> taskClass, Field field) {
    Class<?> held = field.getType();
    if (held.getClassLoader() != null) {
      // A library's own kind of task, in a wrapper of that kind or captured as the code to run.
      boolean decorates =
          Runnable.class.isAssignableFrom(held)
              && held.isAssignableFrom(taskClass)
              && Modifier.isAbstract(held.getModifiers());
      return (decorates || (held.isInterface() && field.isSynthetic())) && isNamedAsWrapped(field);
    }
    return held != Thread.class
        && (Runnable.class.isAssignableFrom(held)
            || held == Callable.class
            || (held == Supplier.class && Supplier.class.isAssignableFrom(taskClass)));
  }

  /** Tells a wrapper from a task that merely has a callback. */
  private static boolean looksLikeWrapper(Class<?> taskClass, Field field) {
    if (Lambdas.isLambda(taskClass) || field.isSynthetic() || isNamedAsWrapped(field)) {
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

  private static boolean isNamedAsWrapped(Field field) {
    String name = field.getName().substring(field.getName().indexOf('$') + 1);
    return WRAPPED_NAMES.contains(name) || name.endsWith("CodeHandler");
  }

  /** The field that names its tasks under one configuration, if any does. */
  private static final class Naming {
    final NameFields fields;
    final @Nullable Reference<Field> field;

    Naming(NameFields fields, @Nullable Reference<Field> field) {
      this.fields = fields;
      this.field = field;
    }
  }
}
