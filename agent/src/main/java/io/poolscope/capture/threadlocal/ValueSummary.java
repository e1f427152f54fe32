package io.poolscope.capture.threadlocal;

import io.poolscope.jvm.Frames;
import io.poolscope.jvm.PrivateFields;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.security.Principal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A look at a ThreadLocal's value that keeps nothing of it but a hash. It reads fields, and calls
 * only the JDK's own collections and value classes: never a method of the application.
 */
final class ValueSummary {
  private static final int MAX_DEPTH = 3;

  /** Objects looked at for one value. */
  private static final int MAX_VISITS = 48;

  private static final Class<?>[] SAFE_COLLECTIONS = {
    ArrayList.class,
    LinkedList.class,
    ArrayDeque.class,
    HashSet.class,
    LinkedHashSet.class,
    TreeSet.class,
    HashMap.class,
    LinkedHashMap.class,
    TreeMap.class,
    IdentityHashMap.class,
    EnumMap.class,
    Stack.class,
    Vector.class,
    Hashtable.class,
    ConcurrentHashMap.class,
    CopyOnWriteArrayList.class,
  };

  /** The fields in which the JDK's wrappers and small collections hold what they hold. */
  private static final String[] INNER_FIELDS = {
    "m", "c", "a", "table", "elements", "v0", "e0", "v", "element", "value"
  };

  ValueKind kind = ValueKind.NOTHING;
  int fingerprint;

  /** Of the largest collection in it. */
  int size;

  private int visits;
  private int identity;

  void lookAt(@Nullable Object value) {
    fingerprint = 0;
    size = 0;
    visits = 0;
    try {
      kind = natureOf(value, MAX_DEPTH);
    } catch (ConcurrentModificationException | NoSuchElementException sharedWithAnotherThread) {
      kind = ValueKind.HELPER;
    }
    // Strings and numbers are told apart by their fingerprint, which is cheaper.
    identity =
        kind == ValueKind.IDENTITY || kind == ValueKind.NOTHING
            ? 0
            : System.identityHashCode(unwrapped(value));
  }

  /** Of the object itself, whatever reference it is wrapped in. */
  int identity() {
    return identity;
  }

  private static @Nullable Object unwrapped(@Nullable Object value) {
    return value instanceof AtomicReference
        ? ((AtomicReference<?>) value).get()
        : value instanceof Optional ? ((Optional<?>) value).orElse(null) : value;
  }

  static boolean isSafeCollection(Object value) {
    for (Class<?> safe : SAFE_COLLECTIONS) {
      if (value.getClass() == safe) {
        return true;
      }
    }
    return false;
  }

  private ValueKind natureOf(@Nullable Object value, int depth) {
    if (value == null || ++visits > MAX_VISITS) {
      return ValueKind.NOTHING;
    }
    Class<?> type = value.getClass();
    if (value instanceof Enum) {
      return mix(((Enum<?>) value).name().hashCode(), ValueKind.FLAG);
    }
    if (value instanceof Object[]) {
      return depth == 0 ? ValueKind.HELPER : ofElements(Arrays.asList((Object[]) value), depth);
    }
    if (type.isArray()
        || value instanceof Reference
        || value instanceof Thread
        || value instanceof ClassLoader) {
      return ValueKind.HELPER;
    }
    if (type.getClassLoader() == null || Frames.isJdk(type.getName())) {
      return ofJdkValue(value, depth);
    }
    if (value instanceof Principal) {
      return mix(System.identityHashCode(value), ValueKind.IDENTITY);
    }
    return depth == 0 || NameHints.suggestsCache(type) ? ValueKind.HELPER : ofFields(value, depth);
  }

  private ValueKind ofJdkValue(Object value, int depth) {
    if (value instanceof Boolean) {
      return (Boolean) value ? mix(1, ValueKind.FLAG) : ValueKind.NOTHING;
    }
    if (value instanceof String) {
      return ((String) value).isEmpty()
          ? ValueKind.NOTHING
          : mix(value.hashCode(), ValueKind.IDENTITY);
    }
    if (value instanceof Number && value instanceof Comparable) {
      return ((Number) value).doubleValue() == 0
          ? ValueKind.NOTHING
          : mix(value.hashCode(), ValueKind.IDENTITY);
    }
    if (value instanceof UUID || value instanceof Locale) {
      return mix(value.hashCode(), ValueKind.IDENTITY);
    }
    if (value instanceof Principal) {
      return mix(System.identityHashCode(value), ValueKind.IDENTITY);
    }
    if (depth == 0) {
      return ValueKind.HELPER;
    }
    if (isSafeCollection(value)) {
      return ofCollection(
          value instanceof Map ? ((Map<?, ?>) value).values() : (Collection<?>) value, depth);
    }
    if (value instanceof Map
        || value instanceof Collection
        || value instanceof Optional
        || value instanceof AtomicReference) {
      for (String name : INNER_FIELDS) {
        Field inner = PrivateFields.find(value.getClass(), name);
        if (inner != null && !(value instanceof WeakHashMap)) {
          ValueKind held = natureOf(PrivateFields.read(value, inner), depth);
          return held == ValueKind.IDENTITY && (value instanceof Map || value instanceof Collection)
              ? ValueKind.COLLECTION_WITH_IDENTITY
              : held;
        }
      }
      return value.getClass().getName().contains("$Empty") ? ValueKind.NOTHING : ValueKind.HELPER;
    }
    return ValueKind.HELPER;
  }

  private ValueKind ofCollection(Collection<?> elements, int depth) {
    int count = elements.size();
    size = Math.max(size, count);
    mix(count, ValueKind.NOTHING);
    return count == 0
        ? ValueKind.NOTHING
        : ofElements(elements, depth) == ValueKind.COLLECTION_WITH_IDENTITY
            ? ValueKind.COLLECTION_WITH_IDENTITY
            : ValueKind.PLAIN_COLLECTION;
  }

  private ValueKind ofElements(Collection<?> elements, int depth) {
    ValueKind found = ValueKind.NOTHING;
    int seen = 0;
    for (Iterator<?> each = elements.iterator();
        each.hasNext() && seen++ < MAX_VISITS && visits <= MAX_VISITS; ) {
      ValueKind element = natureOf(each.next(), depth - 1);
      if (element.hasIdentity()) {
        found = ValueKind.COLLECTION_WITH_IDENTITY;
      } else if (element != ValueKind.NOTHING && found == ValueKind.NOTHING) {
        found = ValueKind.HELPER;
      }
    }
    return found;
  }

  private ValueKind ofFields(Object value, int depth) {
    boolean identity = false;
    boolean anything = false;
    for (Field field : PrivateFields.of(value.getClass())) {
      // Of the primitives only an id says whose work this is; the rest are counters and flags.
      boolean counts =
          field.getType().isPrimitive()
              ? field.getName().equals("id") || field.getName().endsWith("Id")
              : !field.isSynthetic();
      if (counts && !Frames.isJdk(field.getDeclaringClass().getName())) {
        ValueKind held = natureOf(PrivateFields.read(value, field), depth - 1);
        identity |= held.hasIdentity();
        anything |= held != ValueKind.NOTHING;
      }
    }
    if (value instanceof HashMap) {
      // A subclass may override any method, so its entries stay unread.
      int count = PrivateFields.require(value, "size", Integer.class);
      size = Math.max(size, count);
      mix(count, ValueKind.NOTHING);
      anything |= count > 0;
    }
    return identity
        ? ValueKind.OBJECT_WITH_IDENTITY
        : anything ? ValueKind.PLAIN_OBJECT : ValueKind.HELPER;
  }

  private ValueKind mix(int hash, ValueKind result) {
    fingerprint = 31 * fingerprint + hash;
    return result;
  }
}
