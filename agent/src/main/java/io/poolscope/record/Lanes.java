package io.poolscope.record;

import io.poolscope.pool.TaskType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The lanes of one pool object. It never changes: a new task type makes a new one. */
final class Lanes {
  static final int MAX_TYPES = 100;
  static final Lanes EMPTY = new Lanes(new Lane[0]);

  final Lane[] inOrder;
  private final @Nullable Lane[] byHash;

  private Lanes(Lane[] inOrder) {
    this.inOrder = inOrder;
    byHash = new Lane[Integer.highestOneBit(4 * inOrder.length + 1)];
    for (Lane lane : inOrder) {
      int slot = lane.type.hash;
      while (byHash[slot & (byHash.length - 1)] != null) {
        slot++;
      }
      byHash[slot & (byHash.length - 1)] = lane;
    }
  }

  @Nullable Lane find(TaskType type) {
    for (int slot = type.hash; ; slot++) {
      Lane lane = byHash[slot & (byHash.length - 1)];
      if (lane == null || lane.type == type || lane.type.key.equals(type.key)) {
        return lane;
      }
    }
  }

  Lanes plus(TaskType type) {
    Lane[] longer = Arrays.copyOf(inOrder, inOrder.length + 1);
    longer[inOrder.length] = new Lane(type, inOrder.length);
    return new Lanes(longer);
  }
}
