package io.poolscope.pool;

import io.poolscope.jvm.ConstantPools;
import io.poolscope.jvm.Frames;
import io.poolscope.jvm.JvmAccess;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.task.Lambdas;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The texts that a pool and its thread factory could have made a thread's name from. */
final class FactoryTexts {
  private static final int MAX_DEPTH = 3;
  private static final int MAX_OBJECTS = 64;
  private static final Pattern NAME_OF_A_POOL =
      Pattern.compile("(?i)(factory|pool|executor|scheduler)\\w*#(thread|pool)?(name|prefix)");

  /** What the factory's own fields hold. */
  final List<String> own = new ArrayList<>();

  /** Also what the pool holds, and the final fields of the objects that the factory reaches. */
  final List<String> held = new ArrayList<>();

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Class<?>> code = new LinkedHashSet<>();

  FactoryTexts(Object pool, @Nullable Object factory, Collection<Thread> threads) {
    if (factory != null) {
      addStrings(factory, own);
      held.addAll(own);
      follow(factory, MAX_DEPTH);
    }
    addStrings(pool, held);
    addCode(pool.getClass());
    for (Thread thread : threads) {
      addCode(thread.getClass());
    }
  }

  private static void addStrings(Object holder, List<String> texts) {
    for (Field field : PrivateFields.of(holder.getClass())) {
      Object value = field.getType() == String.class ? PrivateFields.read(holder, field) : null;
      if (value != null) {
        texts.add((String) value);
      }
    }
  }

  /** A field that is not final could hold something of the current request. */
  private void follow(Object holder, int depth) {
    if (seen.size() >= MAX_OBJECTS || !seen.add(holder)) {
      return;
    }
    held.add(Frames.simpleName(holder.getClass().getName()));
    if (depth == MAX_DEPTH || holder instanceof ThreadFactory) {
      addCode(holder.getClass());
    }
    for (Field field : PrivateFields.of(holder.getClass())) {
      Object value = field.getType().isPrimitive() ? null : PrivateFields.read(holder, field);
      boolean isFixed = Modifier.isFinal(field.getModifiers());
      if (value instanceof ThreadFactory && depth > 0) {
        follow(value, depth - 1);
      } else if (value instanceof ThreadGroup) {
        held.add(((ThreadGroup) value).getName());
      } else if (value instanceof String && (isFixed || isSetting(holder, field))) {
        held.add((String) value);
      } else if (value != null && isFixed && depth > 0 && isOfApplication(value)) {
        follow(value, depth - 1);
      }
    }
  }

  /** Such as the name in ActiveMQ's TaskRunnerFactory, whose inner class makes the threads. */
  private static boolean isSetting(Object holder, Field field) {
    return holder instanceof ThreadFactory
        || NAME_OF_A_POOL.matcher(holder.getClass().getName() + "#" + field.getName()).find();
  }

  private static boolean isOfApplication(Object value) {
    return !(value instanceof Thread)
        && !value.getClass().isArray()
        && !Frames.isJdk(value.getClass().getName());
  }

  private void addCode(Class<?> type) {
    for (Class<?> c = type;
        c != null && c != Object.class && c != Thread.class;
        c = c.getSuperclass()) {
      code.add(c);
    }
  }

  /** The string constants of their classes, and those classes' names. This takes milliseconds. */
  List<String> constants() {
    List<String> texts = new ArrayList<>();
    for (Class<?> type : code) {
      texts.add(Frames.simpleName(type.getName()));
      JvmAccess.privileged(
          new JvmAccess.Reflection<List<String>>() {
            @Override
            protected List<String> lookUp() throws ReflectiveOperationException {
              Class<?> source =
                  Lambdas.isLambda(type)
                      ? Class.forName(Lambdas.hostOf(type), false, type.getClassLoader())
                      : type;
              addConstants(source, texts);
              // A factory may make its threads in an anonymous class, such as a privileged action.
              for (Object used :
                  ThreadFactory.class.isAssignableFrom(source)
                      ? ConstantPools.entries(source, "getClassAtIfLoaded")
                      : Collections.emptyList()) {
                if (used != null
                    && ((Class<?>) used)
                        .getName()
                        .matches(Pattern.quote(source.getName()) + "\\$\\d+")) {
                  addConstants((Class<?>) used, texts);
                }
              }
              return texts;
            }
          });
    }
    return texts;
  }

  private static void addConstants(Class<?> type, List<String> texts)
      throws ReflectiveOperationException {
    for (Object constant : ConstantPools.entries(type, "getStringAt")) {
      texts.add((String) constant);
    }
  }
}
