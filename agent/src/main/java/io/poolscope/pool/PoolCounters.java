package io.poolscope.pool;

import io.poolscope.jvm.Frames;
import io.poolscope.jvm.JvmAccess;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.task.Lambdas;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells a number that a thread factory counts up for each new pool from one that it was given, such
 * as a shard's.
 */
final class PoolCounters {
  private static final Pattern COUNTER =
      Pattern.compile("(?i).*(pool|seq|number|count|index|instance|factory|id).*");

  private PoolCounters() {}

  /** Whether a static counter beside the factory's code has reached this number. */
  static boolean hasCountedTo(long number, @Nullable Object factory) {
    for (Class<?> type = factory == null ? null : homeOf(factory.getClass());
        type != null && !Frames.isJdk(type.getName());
        type = type.getSuperclass()) {
      for (Field field :
          JvmAccess.isInitialized(type)
              ? PrivateFields.declaredBy(type)
              : Collections.<Field>emptyList()) {
        if (isCounter(field) && valueOf(field) >= number) {
          return true;
        }
      }
    }
    return false;
  }

  private static @Nullable Class<?> homeOf(Class<?> type) {
    return JvmAccess.privileged(
        new JvmAccess.Reflection<Class<?>>() {
          @Override
          protected Class<?> lookUp() throws ClassNotFoundException {
            return Lambdas.isLambda(type)
                ? Class.forName(Lambdas.hostOf(type), false, type.getClassLoader())
                : type.isAnonymousClass() ? type.getEnclosingClass() : type;
          }
        });
  }

  private static boolean isCounter(Field field) {
    Class<?> type = field.getType();
    boolean counts =
        type == AtomicInteger.class
            || type == AtomicLong.class
            || ((type == int.class || type == long.class)
                && !Modifier.isFinal(field.getModifiers()));
    return counts
        && Modifier.isStatic(field.getModifiers())
        && COUNTER.matcher(field.getName()).matches();
  }

  private static long valueOf(Field counter) {
    Object value = PrivateFields.read(null, counter);
    return value instanceof Number && Frames.isJdk(value.getClass().getName())
        ? ((Number) value).longValue()
        : -1;
  }
}
