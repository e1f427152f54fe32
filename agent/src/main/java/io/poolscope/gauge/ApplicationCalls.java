package io.poolscope.gauge;

import static java.util.Objects.requireNonNull;

import io.poolscope.jvm.ClassHierarchy;
import io.poolscope.jvm.WeakTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Asks the application's own code for a figure that no field holds. The code may hang, throw or
 * take a lock, so it runs on a spare thread, and then only that figure is unknown. The caller waits
 * a little, so this is not for a hook.
 */
public final class ApplicationCalls {
  /** Calls that may hang at one time, each on its thread. */
  private static final int MAX_CALLS = 16;

  private static final int MAX_SENTENCES = 10;

  private static final Semaphore PLACES = new Semaphore(MAX_CALLS);
  private static final WeakTable<Failing> FAILING = new WeakTable<>(256);
  private static volatile Executor threads = Runnable::run;

  private ApplicationCalls() {}

  /** The executor starts each call at once. */
  public static void runOn(Executor executor) {
    threads = executor;
  }

  /** Null if there is no answer. The code calls that method of the target, and returns no null. */
  public static <T> @Nullable T ask(Object target, String method, Supplier<T> code) {
    Failing known = FAILING.find(target);
    ApplicationCall<?> earlier = known == null ? null : known.calls.get(method);
    if ((earlier != null && !earlier.mayBeRepeated()) || !PLACES.tryAcquire()) {
      return null;
    }
    ApplicationCall<T> call;
    try {
      call = new ApplicationCall<>(code, PLACES::release);
      threads.execute(call);
    } catch (OutOfMemoryError noThread) {
      PLACES.release();
      return null;
    }
    T result = call.await();
    if (result == null) {
      requireNonNull(FAILING.addIfAbsent(target, new Failing(target))).calls.put(method, call);
    } else if (known != null) {
      known.calls.remove(method);
    }
    return result;
  }

  /** For a getter that is safe as the JDK wrote it, and that a subclass may have overridden. */
  public static <T> @Nullable T get(Object target, String getter, Supplier<T> code) {
    return ClassHierarchy.overrides(target.getClass(), getter)
        ? ask(target, getter, code)
        : code.get();
  }

  /** A sentence for each method that gave no answer when it was last asked. */
  public static List<String> problems() {
    Set<String> sentences = new TreeSet<>();
    FAILING.sweep(
        failing -> {
          Object target = failing.get();
          if (target != null) {
            failing.calls.forEach((method, call) -> sentences.add(describe(target, method, call)));
          }
          return target == null;
        });
    List<String> shown = new ArrayList<>(sentences);
    if (shown.size() > MAX_SENTENCES) {
      shown.subList(MAX_SENTENCES, shown.size()).clear();
      shown.add(
          (sentences.size() - MAX_SENTENCES) + " more methods of the application give no answer.");
    }
    if (PLACES.availablePermits() == 0) {
      shown.add(
          MAX_CALLS
              + " calls of the application's code hang, so no more are made, and what they would tell is unknown.");
    }
    return shown;
  }

  private static String describe(Object target, String method, ApplicationCall<?> call) {
    return target.getClass().getName()
        + "."
        + method
        + " "
        + call.problem()
        + ", so what it would tell is unknown.";
  }

  private static final class Failing extends WeakTable.Entry {
    final Map<String, ApplicationCall<?>> calls = new ConcurrentHashMap<>();

    Failing(Object target) {
      super(target);
    }
  }
}
