package io.poolscope.jvm;

import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Lists and reads the JDK's virtual threads through their fields. It initializes none of their
 * classes.
 */
public final class VirtualThreads {
  private static final String CONTAINERS = "jdk.internal.vm.ThreadContainers";
  private static final int MAX_CARRIERS = 256;
  private static final @Nullable Class<?> TYPE = jdkClass("java.lang.VirtualThread");

  // By their class, since Thread has a field of the first name too.
  private static final @Nullable Field CONTINUATION = fieldOf(TYPE, "cont");
  private static final @Nullable Field CARRIER = fieldOf(TYPE, "carrierThread");
  private static final @Nullable Field SCOPES =
      PrivateFields.find(Thread.class, "headStackableScopes");

  private static final @Nullable Field SCHEDULER = fieldOf(TYPE, "DEFAULT_SCHEDULER");
  private static final @Nullable Field REGISTRY =
      fieldOf(jdkClass(CONTAINERS), "CONTAINER_REGISTRY");
  private static final @Nullable Field TRACKS_ALL =
      fieldOf(jdkClass(CONTAINERS), "TRACK_ALL_THREADS");
  private static final @Nullable Field WITHOUT_EXECUTOR =
      fieldOf(jdkClass(CONTAINERS + "$RootContainer$TrackingRootContainer"), "VTHREADS");

  private VirtualThreads() {}

  public static boolean isVirtual(Thread thread) {
    return thread.getClass() == TYPE;
  }

  /** False until the first one is made. */
  public static boolean areInUse() {
    return TYPE != null && JvmAccess.isInitialized(TYPE);
  }

  /** The pool of their carriers, once there is one. */
  public static @Nullable Object scheduler() {
    return staticValue(SCHEDULER);
  }

  /** The executors that the JDK keeps a weak list of. */
  public static List<Object> containers() {
    List<Object> containers = new ArrayList<>();
    for (Object entry : elements(staticValue(REGISTRY))) {
      Object container = ((Reference<?>) entry).get();
      if (container != null) {
        containers.add(container);
      }
    }
    return containers;
  }

  /** With jdk.trackAllThreads=false, those that no executor started are in no list. */
  public static boolean areAllListed() {
    return !Boolean.FALSE.equals(staticValue(TRACKS_ALL));
  }

  /** Gives each with the executor that started it, or with null. It stops nothing. */
  public static void forEach(
      List<Thread> platformThreads, BiConsumer<Thread, @Nullable Object> visitor) {
    Deque<Object> scopes = new ArrayDeque<>();
    platformThreads.forEach(thread -> addScopes(thread, scopes));
    visit(staticValue(WITHOUT_EXECUTOR), null, visitor, scopes);
    for (Object container : containers()) {
      visit(PrivateFields.read(container, "threads"), container, visitor, scopes);
      visit(PrivateFields.read(container, "virtualThreads"), container, visitor, scopes);
    }
    // The subtasks of a StructuredTaskScope are known only to the thread that owns it.
    while (!scopes.isEmpty()) {
      visit(
          PrivateFields.read(PrivateFields.read(scopes.remove(), "flock"), "threads"),
          null,
          visitor,
          scopes);
    }
  }

  private static void visit(
      @Nullable Object threads,
      @Nullable Object executor,
      BiConsumer<Thread, @Nullable Object> visitor,
      Deque<Object> scopes) {
    for (Object thread : elements(threads)) {
      if (thread.getClass() == TYPE) {
        visitor.accept((Thread) thread, executor);
        addScopes((Thread) thread, scopes);
      }
    }
  }

  private static void addScopes(Thread thread, Deque<Object> scopes) {
    for (Object scope = read(thread, SCOPES);
        scope != null;
        scope = PrivateFields.read(scope, "previous")) {
      scopes.add(scope);
    }
  }

  /** Null unless it is mounted. */
  public static @Nullable Thread carrierOf(Thread virtual) {
    return (Thread) read(virtual, CARRIER);
  }

  /** Null if the carrier runs none. */
  public static @Nullable Thread mountedOn(Thread carrier) {
    return (Thread)
        PrivateFields.read(
            PrivateFields.read(PrivateFields.read(carrier, "cont"), "target"), "val$vthread");
  }

  /**
   * Whether the JDK lets another carrier run in place of this one, as it does for a wait on a file
   * or in Object.wait.
   */
  public static boolean hasStandIn(Thread carrier, int carriers) {
    Object compensating = PrivateFields.read(carrier, "compensating");
    boolean blocks =
        Boolean.TRUE.equals(PrivateFields.read(carrier, "blocking"))
            || (compensating != null && !compensating.equals(0));
    return blocks
        && carriers < Integer.getInteger("jdk.virtualThreadScheduler.maxPoolSize", MAX_CARRIERS);
  }

  static @Nullable Object taskOf(Thread virtual) {
    return PrivateFields.read(
        PrivateFields.read(read(virtual, CONTINUATION), "target"), "val$task");
  }

  private static Collection<?> elements(@Nullable Object set) {
    return set instanceof Collection ? (Collection<?>) set : Collections.emptySet();
  }

  private static @Nullable Object read(@Nullable Object target, @Nullable Field field) {
    return field == null ? null : PrivateFields.read(target, field);
  }

  private static @Nullable Object staticValue(@Nullable Field field) {
    return field != null && JvmAccess.isInitialized(field.getDeclaringClass())
        ? read(null, field)
        : null;
  }

  private static @Nullable Field fieldOf(@Nullable Class<?> type, String name) {
    for (Field field :
        type == null ? Collections.<Field>emptyList() : PrivateFields.declaredBy(type)) {
      if (field.getName().equals(name)) {
        return field;
      }
    }
    return null;
  }

  private static @Nullable Class<?> jdkClass(String name) {
    try {
      return Class.forName(name, false, null);
    } catch (ClassNotFoundException olderJdk) {
      return null;
    }
  }
}
