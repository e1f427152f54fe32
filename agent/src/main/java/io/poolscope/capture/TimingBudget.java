package io.poolscope.capture;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Shares out how many tasks a second are timed, so that timing stays near a hundredth of a core.
 */
public final class TimingBudget {
  private static final int FOR_ALL = 32_768;
  private static final int MOST_FOR_ONE = 2048;
  private static final int LEAST_FOR_ONE = 256;

  private TimingBudget() {}

  public static void share(Collection<PoolCapture> records, double seconds) {
    List<PoolCapture> awake = new ArrayList<>();
    for (PoolCapture capture : records) {
      if (!capture.harvest.asleep) {
        awake.add(capture);
      }
    }
    int busyLanes = 0;
    for (PoolCapture capture : awake) {
      for (TaskTypeCounters lane : capture.lanes()) {
        busyLanes += lane.measureRate(seconds) > LEAST_FOR_ONE ? 1 : 0;
      }
    }
    int allowance =
        Math.max(LEAST_FOR_ONE, Math.min(MOST_FOR_ONE, FOR_ALL / Math.max(1, busyLanes)));
    for (PoolCapture capture : awake) {
      capture.favourBusiestLane();
      for (TaskTypeCounters lane : capture.lanes()) {
        lane.timeAtMost(allowance);
      }
    }
  }
}
