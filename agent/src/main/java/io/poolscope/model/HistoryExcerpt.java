package io.poolscope.model;

import java.util.Collections;
import java.util.List;

/** Some minutes of a row's history, kept for longer than the rest. */
public final class HistoryExcerpt {
  public final String row;
  public final long untilMillis;

  /** One a second, oldest first. */
  public final List<HistoryPoint> points;

  public HistoryExcerpt(String row, long untilMillis, List<HistoryPoint> points) {
    this.row = row;
    this.untilMillis = untilMillis;
    this.points = Collections.unmodifiableList(points);
  }
}
