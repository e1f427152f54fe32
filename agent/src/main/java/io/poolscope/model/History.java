package io.poolscope.model;

import java.util.AbstractList;
import java.util.List;

/** The last 15 minutes of a pool, one point a second, oldest first. */
public final class History extends AbstractList<HistoryPoint> {
  public static final int SECONDS = 900;
  private static final int SPARE = 64;

  // Successive histories share an array. Each sees only its own range, which is never rewritten.
  private final HistoryPoint[] points;
  private final int from;
  private final int to;

  private History(HistoryPoint[] points, int from, int to) {
    this.points = points;
    this.from = from;
    this.to = to;
  }

  public static History empty() {
    return new History(new HistoryPoint[0], 0, 0);
  }

  public History plus(HistoryPoint point) {
    if (to == points.length || points[to] != null) {
      HistoryPoint[] fresh = new HistoryPoint[size() + SPARE];
      System.arraycopy(points, from, fresh, 0, size());
      return new History(fresh, 0, size()).plus(point);
    }
    points[to] = point;
    return new History(points, Math.max(from, to + 1 - SECONDS), to + 1);
  }

  public History withoutOldest() {
    return new History(points, from + 1, to);
  }

  /** The newest points, at most this many. */
  public List<HistoryPoint> last(int seconds) {
    return subList(Math.max(0, size() - seconds), size());
  }

  @Override
  public HistoryPoint get(int index) {
    if (index < 0 || index >= size()) {
      throw new IndexOutOfBoundsException(index + " of " + size());
    }
    return points[from + index];
  }

  @Override
  public int size() {
    return to - from;
  }
}
