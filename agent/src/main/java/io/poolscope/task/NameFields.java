package io.poolscope.task;

import io.poolscope.jvm.ClassHierarchy;
import io.poolscope.jvm.Frames;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.model.Glob;
import io.poolscope.model.TaskField;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The configuration's fields that name tasks, and the names that they have held. Hooks call it. */
public final class NameFields {
  /**
   * Half of what a pool tells apart, so that a field that holds ids leaves room for other types.
   */
  private static final int MAX_NAMES_OF_A_CLASS = TaskType.MAX_IN_A_POOL / 2;

  private static final int MAX_NAMES = 1000;
  private static final int MAX_LENGTH = 100;
  private static final int MAX_PROBLEMS = 10;

  /** Null while no field is configured. */
  private static volatile @Nullable NameFields current;

  private final List<TaskField> fields;
  private final ConcurrentMap<String, ConcurrentMap<String, TaskType>> byClass =
      new ConcurrentHashMap<>();
  private final AtomicInteger names = new AtomicInteger();
  private final Set<TaskField> fitting = ConcurrentHashMap.newKeySet();
  private final ConcurrentMap<TaskField, String> misfits = new ConcurrentHashMap<>();
  private final Set<String> overflowing = ConcurrentHashMap.newKeySet();

  private NameFields(List<TaskField> fields) {
    this.fields = fields;
  }

  public static void use(List<TaskField> fields) {
    current = fields.isEmpty() ? null : new NameFields(fields);
  }

  public static boolean areConfigured() {
    return current != null;
  }

  static @Nullable NameFields current() {
    return current;
  }

  /** Null unless a pattern matches the class or one that it extends, and the field can name it. */
  @Nullable Field fieldOf(Class<?> taskClass) {
    for (int i = fields.size() - 1; i >= 0; i--) {
      TaskField wanted = fields.get(i);
      if (matches(wanted.classes, taskClass)) {
        Field field = PrivateFields.find(taskClass, wanted.field);
        if (field != null
            && (field.getType() == String.class || Enum.class.isAssignableFrom(field.getType()))) {
          fitting.add(wanted);
          return field;
        }
        misfits.putIfAbsent(wanted, taskClass.getName());
      }
    }
    return null;
  }

  private static boolean matches(Glob pattern, Class<?> taskClass) {
    for (Class<?> type = taskClass;
        type != null && !ClassHierarchy.isOfJdk(type);
        type = type.getSuperclass()) {
      String name = type.getName();
      boolean isNamed = !Lambdas.isLambda(type);
      if (isNamed
          && (pattern.matches(name)
              || pattern.matches(name.replace('$', '.'))
              || pattern.matches(Frames.simpleName(name)))) {
        return true;
      }
    }
    return false;
  }

  /** Null for a task that has no name, or one past the limit. The type is that of its class. */
  @Nullable TaskType typeOf(@Nullable Object value, TaskType ofClass) {
    // Enum.name is final, so none of the application's code runs.
    String text = value instanceof Enum ? ((Enum<?>) value).name() : (String) value;
    String name = text == null ? "" : text.substring(0, Math.min(text.length(), MAX_LENGTH)).trim();
    // The tilde is left to the names that the agent makes up.
    if (name.isEmpty() || name.charAt(0) == '~') {
      return null;
    }
    Map<String, TaskType> known = byClass.get(ofClass.className);
    TaskType type = known == null ? null : known.get(name);
    return type != null ? type : add(name, ofClass, known == null ? 0 : known.size());
  }

  private @Nullable TaskType add(String name, TaskType ofClass, int siblings) {
    if (siblings >= MAX_NAMES_OF_A_CLASS || names.get() >= MAX_NAMES) {
      if (overflowing.size() < MAX_PROBLEMS) {
        overflowing.add(ofClass.className);
      }
      return null;
    }
    TaskType made = ofClass.named(name);
    byClass.putIfAbsent(ofClass.className, new ConcurrentHashMap<>());
    TaskType earlier =
        Objects.requireNonNull(byClass.get(ofClass.className)).putIfAbsent(name, made);
    names.addAndGet(earlier == null ? 1 : 0);
    return earlier == null ? made : earlier;
  }

  /**
   * A sentence for each entry that has named no task though it matched, and for each full class.
   */
  public static List<String> problems() {
    NameFields configured = current;
    List<String> sentences = new ArrayList<>();
    if (configured == null) {
      return sentences;
    }
    configured.misfits.forEach(
        (wanted, className) -> {
          if (!configured.fitting.contains(wanted) && sentences.size() < MAX_PROBLEMS) {
            sentences.add(
                "names.task-fields: "
                    + className
                    + " has no String or enum field "
                    + wanted.field
                    + ", so its tasks keep their own name.");
          }
        });
    for (String className : configured.overflowing) {
      sentences.add(
          "names.task-fields: past "
              + MAX_NAMES_OF_A_CLASS
              + " names for a class, or "
              + MAX_NAMES
              + " in all, the tasks of "
              + className
              + " are summed under their own name.");
    }
    return sentences;
  }
}
