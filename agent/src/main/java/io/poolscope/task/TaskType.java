package io.poolscope.task;

import io.poolscope.jvm.Frames;
import io.poolscope.model.PoolSnapshot;
import java.lang.ref.WeakReference;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The piece of the application's code that a task runs. It holds text, and its class only weakly.
 */
public final class TaskType {
  /** Tasks past the limit on types, and those that began before the attach. */
  public static final TaskType OTHER = new TaskType(PoolSnapshot.OTHER, null, null);

  /** Types that a pool or a row tells apart. */
  public static final int MAX_IN_A_POOL = 100;

  public final String className;

  /** Null where the class itself is the task. */
  public final @Nullable String method;

  /** What a field of the task calls it. Null where none is configured. */
  public final @Nullable String givenName;

  /** The same for the same code, even when another loader loads it again. */
  public final String key;

  public final int hash;
  private final WeakReference<Class<?>> holder;

  TaskType(String className, @Nullable String method, @Nullable Class<?> holder) {
    this(className, method, holder, null);
  }

  private TaskType(
      String className,
      @Nullable String method,
      @Nullable Class<?> holder,
      @Nullable String givenName) {
    this.givenName = givenName;
    this.className = className;
    this.method = method;
    this.key =
        className
            + (method == null ? "" : "." + method)
            + (givenName == null ? "" : "#" + givenName);
    this.hash = key.hashCode() ^ (key.hashCode() >>> 16);
    this.holder = new WeakReference<>(holder);
  }

  TaskType named(String name) {
    return new TaskType(className, method, null, name);
  }

  /** Whatever they are called: a task can change its field while it runs. */
  public boolean hasCodeOf(TaskType other) {
    return className.equals(other.className) && Objects.equals(method, other.method);
  }

  public String shortName() {
    if (givenName != null) {
      return givenName;
    }
    return Frames.simpleName(className) + (method == null ? "" : "." + Frames.sourceMethod(method));
  }

  /** The class that holds a lambda's body, while it is loaded. */
  public @Nullable Class<?> holder() {
    return holder.get();
  }
}
