package io.poolscope.gauge;

import io.poolscope.jvm.PrivateFields;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;

/**
 * Lists the tasks in a queue. The iterators of the JDK's queues take their locks, and in a JVM
 * short of CPU the line for such a lock can last minutes. So those are read through their fields,
 * and a task that comes or goes meanwhile may or may not be listed.
 */
public final class QueuedTasks {
  private QueuedTasks() {}

  public static List<Object> first(Collection<?> queue, int limit) {
    List<Object> tasks = new ArrayList<>();
    if (queue instanceof PriorityBlockingQueue || Queues.isTimerQueue(queue)) {
      addSlots(queue, "queue", 0, limit, tasks);
    } else if (queue instanceof ArrayBlockingQueue) {
      int from = PrivateFields.require(queue, "takeIndex", Integer.class);
      addSlots(queue, "items", from, limit, tasks);
    } else if (queue instanceof LinkedBlockingQueue) {
      // Its head is a node without a task.
      addNodes(queue, "head", limit + 1, tasks);
    } else if (queue instanceof LinkedBlockingDeque) {
      addNodes(queue, "first", limit, tasks);
    } else if (!(queue instanceof SynchronousQueue)) {
      List<Object> listed = ApplicationCalls.ask(queue, "iterator", () -> iterate(queue, limit));
      tasks.addAll(listed == null ? Collections.emptyList() : listed);
    }
    tasks.removeIf(Objects::isNull);
    return tasks;
  }

  private static List<Object> iterate(Collection<?> queue, int limit) {
    List<Object> tasks = new ArrayList<>();
    for (Iterator<?> each = queue.iterator(); tasks.size() < limit && each.hasNext(); ) {
      tasks.add(each.next());
    }
    return tasks;
  }

  private static void addSlots(
      Collection<?> queue, String array, int from, int limit, List<Object> tasks) {
    Object[] slots = PrivateFields.require(queue, array, Object[].class);
    int count = Math.min(limit, Math.min(slots.length, Queues.size(queue)));
    for (int i = 0; i < count; i++) {
      tasks.add(slots[(from + i) % slots.length]);
    }
  }

  private static void addNodes(Collection<?> queue, String start, int limit, List<Object> tasks) {
    Object node = PrivateFields.read(queue, start);
    for (int i = 0; node != null && i < limit; i++) {
      tasks.add(PrivateFields.read(node, "item"));
      Object next = PrivateFields.read(node, "next");
      // A node that has been taken points at itself.
      node = next == node ? PrivateFields.read(queue, start) : next;
    }
  }
}
