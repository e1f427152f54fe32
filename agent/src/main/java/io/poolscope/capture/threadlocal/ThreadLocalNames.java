package io.poolscope.capture.threadlocal;

import io.poolscope.jvm.Frames;
import io.poolscope.jvm.JvmAccess;
import io.poolscope.jvm.PrivateFields;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Names a ThreadLocal after the field that holds it. No class is initialised for that. */
final class ThreadLocalNames {
  private static final long WIDE_SEARCH_NANOS = TimeUnit.SECONDS.toNanos(10);

  private long wideSearchNanos = System.nanoTime() - WIDE_SEARCH_NANOS;

  /**
   * Names the keys. Every class of the application is searched only for the suspects among them.
   */
  void name(Set<WatchedThreadLocal> keys, Set<WatchedThreadLocal> suspects) {
    Map<String, List<Class<?>>> byOutermost = new HashMap<>();
    Set<String> near = new HashSet<>();
    for (WatchedThreadLocal key : keys) {
      for (String user : key.usedBy) {
        near.add(outermost(user));
      }
    }
    Class<?>[] loaded = JvmAccess.loadedClasses();
    for (Class<?> type : loaded) {
      if (type.getClassLoader() != null && near.contains(outermost(type.getName()))) {
        byOutermost.computeIfAbsent(outermost(type.getName()), name -> new ArrayList<>()).add(type);
      }
    }
    IdentityHashMap<Object, WatchedThreadLocal> wanted = new IdentityHashMap<>();
    for (WatchedThreadLocal key : keys) {
      String logging = key.usedBy.isEmpty() ? null : NameHints.loggingContext(key.usedBy.get(0));
      Object threadLocal = key.get();
      if (logging != null) {
        key.name =
            logging.endsWith("MDC") || key.usedBy.contains("org.slf4j.MDC")
                ? "org.slf4j.MDC"
                : logging;
      } else if (threadLocal != null) {
        wanted.put(threadLocal, key);
      }
    }
    for (List<Class<?>> nest : byOutermost.values()) {
      searchStatics(nest, wanted);
    }
    wanted.values().removeIf(key -> nameByInstanceField(key, byOutermost));
    wanted.values().removeIf(key -> !suspects.contains(key));
    boolean searchWide =
        !wanted.isEmpty() && System.nanoTime() - wideSearchNanos >= WIDE_SEARCH_NANOS;
    if (searchWide) {
      wideSearchNanos = System.nanoTime();
      searchStatics(Arrays.asList(loaded), wanted);
    }
    for (WatchedThreadLocal key : keys) {
      if (key.name == null && (searchWide || !wanted.containsValue(key))) {
        key.name = describe(key);
      }
    }
  }

  static String describe(WatchedThreadLocal key) {
    return key.usedBy.isEmpty() ? "(unknown)" : key.usedBy.get(0) + ".(unknown)";
  }

  private static void searchStatics(
      List<Class<?>> classes, IdentityHashMap<Object, WatchedThreadLocal> wanted) {
    for (Class<?> type : classes) {
      if (wanted.isEmpty()) {
        return;
      }
      if (type.isArray()
          || type.isSynthetic()
          || type.getClassLoader() == null
          || Frames.isJdk(type.getName())
          || !JvmAccess.isInitialized(type)) {
        continue;
      }
      for (Field field : PrivateFields.declaredBy(type)) {
        boolean candidate =
            Modifier.isStatic(field.getModifiers())
                && ThreadLocal.class.isAssignableFrom(field.getType());
        WatchedThreadLocal key = candidate ? wanted.remove(PrivateFields.read(null, field)) : null;
        if (key != null) {
          key.name = type.getName() + "." + field.getName();
        }
      }
    }
  }

  /**
   * The object that holds it is out of reach, but a class with one such field leaves little doubt.
   */
  private static boolean nameByInstanceField(
      WatchedThreadLocal key, Map<String, List<Class<?>>> byOutermost) {
    String user = key.usedBy.isEmpty() ? "" : key.usedBy.get(0);
    Set<String> names = new HashSet<>();
    for (Class<?> type : byOutermost.getOrDefault(outermost(user), Collections.emptyList())) {
      for (Field field :
          type.getName().equals(user) ? PrivateFields.of(type) : Collections.<Field>emptyList()) {
        if (ThreadLocal.class.isAssignableFrom(field.getType())) {
          names.add(user + "." + field.getName());
        }
      }
    }
    if (names.size() == 1) {
      key.name = names.iterator().next();
    }
    return names.size() == 1;
  }

  private static String outermost(String className) {
    int nested = className.indexOf('$');
    return nested < 0 ? className : className.substring(0, nested);
  }
}
