package io.poolscope.jvm;

import java.lang.invoke.MethodHandle;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The private JDK fields that are read for every task. */
public final class HotFields {
  public static final Class<?> RUNNABLE_ADAPTER =
      Executors.callable(Thread.currentThread()).getClass();

  private static final int FUTURE_CANCELLED = 4;
  private static final MethodHandle CALLABLE =
      PrivateFields.getter(FutureTask.class, "callable", Object.class);
  private static final MethodHandle STATE =
      PrivateFields.getter(FutureTask.class, "state", int.class);
  private static final MethodHandle ADAPTED =
      PrivateFields.getter(RUNNABLE_ADAPTER, "task", Object.class);

  private static final MethodHandle QUEUE_COUNT =
      PrivateFields.getter(LinkedBlockingQueue.class, "count", AtomicInteger.class);

  private HotFields() {}

  public static boolean isCancelled(@Nullable Object task) {
    return task instanceof FutureTask && stateOf(task) >= FUTURE_CANCELLED;
  }

  public static boolean isDone(FutureTask<?> future) {
    return stateOf(future) != 0;
  }

  public static @Nullable Object callableOf(Object futureTask) {
    try {
      return (Object) CALLABLE.invokeExact(futureTask);
    } catch (Throwable e) {
      throw PrivateFields.unchecked(e);
    }
  }

  public static Object adaptedBy(Object runnableAdapter) {
    try {
      return (Object) ADAPTED.invokeExact(runnableAdapter);
    } catch (Throwable e) {
      throw PrivateFields.unchecked(e);
    }
  }

  public static int countOf(Object linkedQueue) {
    try {
      return ((AtomicInteger) QUEUE_COUNT.invokeExact(linkedQueue)).get();
    } catch (Throwable e) {
      throw PrivateFields.unchecked(e);
    }
  }

  private static int stateOf(Object futureTask) {
    try {
      return (int) STATE.invokeExact(futureTask);
    } catch (Throwable e) {
      throw PrivateFields.unchecked(e);
    }
  }
}
