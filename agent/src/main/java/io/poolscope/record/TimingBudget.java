package io.poolscope.record;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Shares out how many tasks a second are timed, so that timing stays near a hundredth of a core.
 */
final class TimingBudget {
  private static final int FOR_ALL = 32_768;
  private static final int MOST_FOR_ONE = 2048;
  private static final int LEAST_FOR_ONE = 256;

  private TimingBudget() {}

  static void share(Collection<PoolRecord> records, double seconds) {
    List<PoolRecord> awake = new ArrayList<>();
    for (PoolRecord record : records) {
      if (!record.harvest.asleep) {
        awake.add(record);
      }
    }
    int busyLanes = 0;
    for (PoolRecord record : awake) {
      for (Lane lane : record.lanes()) {
        busyLanes += lane.measureRate(seconds) > LEAST_FOR_ONE ? 1 : 0;
      }
    }
    int allowance =
        Math.max(LEAST_FOR_ONE, Math.min(MOST_FOR_ONE, FOR_ALL / Math.max(1, busyLanes)));
    for (PoolRecord record : awake) {
      record.favourBusiestLane();
      for (Lane lane : record.lanes()) {
        lane.timeAtMost(allowance);
      }
    }
  }
}
