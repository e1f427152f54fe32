package io.poolscope.jvm;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads private fields, so that no lock is taken and no method of the application runs. */
public final class PrivateFields {
  // Each class holds its own entry, made of JDK types: neither its loader nor the agent's is
  // pinned.
  private static final ClassValue<Map<String, Field>> OF_CLASS =
      new ClassValue<Map<String, Field>>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> type) {
          Map<String, Field> fields = new LinkedHashMap<>();
          for (Class<?> c = type; c != null && c != Object.class; c = c.getSuperclass()) {
            // A superclass's field wins: a subclass may have one of its own called "queue" or
            // "task".
            for (Field field : declaredBy(c)) {
              if (!Modifier.isStatic(field.getModifiers())) {
                fields.put(field.getName(), field);
              }
            }
          }
          return fields;
        }
      };

  private PrivateFields() {}

  /** The instance fields, inherited ones too. All are accessible. */
  public static Collection<Field> of(Class<?> type) {
    return OF_CLASS.get(type).values();
  }

  public static @Nullable Field find(Class<?> type, String name) {
    return OF_CLASS.get(type).get(name);
  }

  /** Null also if there is no such field. */
  public static @Nullable Object read(@Nullable Object target, String name) {
    Field field = target == null ? null : find(target.getClass(), name);
    return field == null ? null : read(target, field);
  }

  public static @Nullable Object read(@Nullable Object target, Field field) {
    try {
      return field.get(target);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** An int field, or one that holds a number. */
  public static int readInt(Object target, Field field) {
    try {
      return field.getType() == int.class
          ? field.getInt(target)
          : ((Number) field.get(target)).intValue();
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** For a field that must be there and never holds null. */
  public static <T> T require(Object target, String name, Class<T> type) {
    Object value = read(target, name);
    if (!type.isInstance(value)) {
      throw new IllegalStateException(
          target.getClass().getName() + " has no " + type.getSimpleName() + " " + name);
    }
    return type.cast(value);
  }

  /** A getter that takes an Object. In a static final field it costs no more than a plain read. */
  public static MethodHandle getter(Class<?> owner, String name, Class<?> as) {
    Field field = find(owner, name);
    if (field == null) {
      throw new IllegalStateException(owner.getName() + " has no field " + name);
    }
    try {
      return MethodHandles.lookup()
          .unreflectGetter(field)
          .asType(MethodType.methodType(as, Object.class));
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Static ones too. Empty if they cannot be had, as when a field's type is not on the class path.
   */
  public static List<Field> declaredBy(Class<?> type) {
    Field[] fields =
        JvmAccess.privileged(
            new JvmAccess.Reflection<Field[]>() {
              @Override
              protected Field[] lookUp() throws ReflectiveOperationException {
                JvmAccess.open(type);
                Field[] declared = type.getDeclaredFields();
                AccessibleObject.setAccessible(declared, true);
                return declared;
              }
            });
    return fields == null ? Collections.emptyList() : Arrays.asList(fields);
  }

  /** For what a getter threw, which can only be that the stack ran out. */
  public static RuntimeException unchecked(Throwable e) {
    if (e instanceof Error) {
      throw (Error) e;
    }
    return new IllegalStateException(e);
  }
}
