package io.poolscope.aggregate;

import io.poolscope.memory.Reservation;
import io.poolscope.memory.Store;
import io.poolscope.model.History;
import io.poolscope.model.HistoryPoint;

/** The points of one row, one a second. Seconds in which nothing changes share a point. */
public final class RowHistory {
  /** What the rules look back on. They are part of a row's own bytes. */
  private static final int FREE_POINTS = 120;

  private static final int POINT_BYTES = 48;

  /** With the two arrays that a snapshot and its successor can hold. */
  public static final int BYTES = FREE_POINTS * POINT_BYTES + 8 * History.SECONDS;

  private final Reservation memory = new Reservation(Store.HISTORY);
  private History history = History.empty();
  private int points;
  private int paidPoints = FREE_POINTS;

  public History get() {
    return history;
  }

  public void add(HistoryPoint point, int seconds) {
    if (!history.isEmpty() && isStillIdle(newest(), point)) {
      repeat(seconds);
      return;
    }
    if (points >= paidPoints && memory.add(POINT_BYTES)) {
      paidPoints++;
    }
    while (points >= paidPoints) {
      dropOldest();
    }
    append(point, seconds);
  }

  /** Only after the first {@link #add}. */
  void repeat(int seconds) {
    append(newest(), seconds);
    int spare = paidPoints - Math.max(points, FREE_POINTS);
    if (spare > 0) {
      memory.subtract((long) spare * POINT_BYTES);
      paidPoints -= spare;
    }
  }

  public void close() {
    memory.close();
  }

  @SuppressWarnings("ReferenceEquality") // It counts objects.
  private void append(HistoryPoint point, int seconds) {
    for (int i = 0; i < Math.min(seconds, History.SECONDS); i++) {
      if (history.size() == History.SECONDS) {
        dropOldest();
      }
      boolean isNew = history.isEmpty() || newest() != point;
      history = history.plus(point);
      points += isNew ? 1 : 0;
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void dropOldest() {
    boolean isLastUse = history.size() == 1 || history.get(0) != history.get(1);
    history = history.withoutOldest();
    points -= isLastUse ? 1 : 0;
  }

  private HistoryPoint newest() {
    return history.get(history.size() - 1);
  }

  private static boolean isStillIdle(HistoryPoint before, HistoryPoint point) {
    return !hasTasks(point)
        && !hasTasks(before)
        && Float.isNaN(before.meanWaitMillis)
        && Float.isNaN(point.meanWaitMillis)
        && before.queued == point.queued
        && before.threads == point.threads
        && before.active == point.active;
  }

  private static boolean hasTasks(HistoryPoint point) {
    return point.submitted + point.completed + point.removed > 0;
  }
}
