package io.poolscope.capture;

import io.poolscope.task.TaskType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The lanes of one pool object. It never changes: a new task type makes a new one. */
public final class TaskTypeTable {
  public static final int MAX_TYPES = 100;
  static final TaskTypeTable EMPTY = new TaskTypeTable(new TaskTypeCounters[0]);

  final TaskTypeCounters[] inOrder;
  private final @Nullable TaskTypeCounters[] byHash;

  private TaskTypeTable(TaskTypeCounters[] inOrder) {
    this.inOrder = inOrder;
    byHash = new TaskTypeCounters[Integer.highestOneBit(4 * inOrder.length + 1)];
    for (TaskTypeCounters lane : inOrder) {
      int slot = lane.type.hash;
      while (byHash[slot & (byHash.length - 1)] != null) {
        slot++;
      }
      byHash[slot & (byHash.length - 1)] = lane;
    }
  }

  @Nullable TaskTypeCounters find(TaskType type) {
    for (int slot = type.hash; ; slot++) {
      TaskTypeCounters lane = byHash[slot & (byHash.length - 1)];
      if (lane == null || lane.type == type || lane.type.key.equals(type.key)) {
        return lane;
      }
    }
  }

  TaskTypeTable plus(TaskType type) {
    TaskTypeCounters[] longer = Arrays.copyOf(inOrder, inOrder.length + 1);
    longer[inOrder.length] = new TaskTypeCounters(type, inOrder.length);
    return new TaskTypeTable(longer);
  }
}
