package io.poolscope.stacks;

import io.poolscope.jvm.Frames;
import io.poolscope.jvm.PrivateFields;
import io.poolscope.jvm.Threads;
import io.poolscope.pool.ThreadGroupNames;
import io.poolscope.task.Tasks;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Guesses the consumer of a full queue: the thread whose own object reaches the queue through the
 * fewest fields.
 */
final class QueueConsumers {
  private static final int MAX_DEPTH = 3;
  private static final int MAX_OBJECTS = 2048;

  /** Decides among threads that are equally near, since a producer reaches the queue too. */
  private static final Pattern CONSUMES =
      Pattern.compile(
          "(?i)consum|work|append|dispatch|writ|send|drain|flush|ship|process|handl|sink");

  private QueueConsumers() {}

  /**
   * The class of the queue in which a producer waits, if it is not the JDK's. The name is interned.
   */
  static @Nullable String ownQueueClass(StackTraceElement[] producer) {
    for (StackTraceElement frame : producer) {
      if (frame.getMethodName().matches("put|offer") && frame.getClassName().endsWith("Queue")) {
        return Frames.isJdk(frame.getClassName()) ? null : frame.getClassName().intern();
      }
    }
    return null;
  }

  /**
   * The JDK's queues are known by the condition on which their producers wait, and others by their
   * class.
   */
  static Optional<Thread> find(
      @Nullable Object notFull, @Nullable String queueClass, List<Thread> threads) {
    List<Thread> candidates = new ArrayList<>(threads);
    candidates.removeIf(
        thread ->
            (notFull != null && LockSupport.getBlocker(thread) == notFull)
                || ThreadGroupNames.isOfAgent(thread));
    candidates.sort(Comparator.comparing(thread -> !CONSUMES.matcher(thread.getName()).find()));
    IdentityHashMap<Object, Thread> reachedFrom = new IdentityHashMap<>();
    List<Object> objects = new ArrayList<>();
    for (Thread thread : candidates) {
      Object task = Threads.taskOf(thread);
      add(task == null ? thread : Tasks.withoutFuture(task), thread, reachedFrom, objects);
    }
    for (int depth = 0; depth < MAX_DEPTH; depth++) {
      List<Object> next = new ArrayList<>();
      for (Object holder : objects) {
        Thread thread = Objects.requireNonNull(reachedFrom.get(holder));
        for (Field field : PrivateFields.of(holder.getClass())) {
          Object value =
              field.getType().isPrimitive() || field.getDeclaringClass() == Thread.class
                  ? null
                  : PrivateFields.read(holder, field);
          if (value instanceof BlockingQueue
              && (queueClass != null
                  ? value.getClass().getName().equals(queueClass)
                  : PrivateFields.read(value, "notFull") == notFull)) {
            return Optional.of(thread);
          }
          if (value != null && !(value instanceof Thread)) {
            add(value, thread, reachedFrom, next);
          }
        }
      }
      objects = next;
    }
    return Optional.empty();
  }

  private static void add(
      Object object,
      Thread thread,
      IdentityHashMap<Object, Thread> reachedFrom,
      List<Object> objects) {
    Class<?> type = object.getClass();
    if (reachedFrom.size() < MAX_OBJECTS
        && !type.isArray()
        && !Frames.isJdk(type.getName())
        && !(object instanceof ClassLoader)
        && reachedFrom.putIfAbsent(object, thread) == null) {
      objects.add(object);
    }
  }
}
