package io.poolscope.diagnose;

import io.poolscope.model.HistoryPoint;
import io.poolscope.model.PoolSnapshot;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** The last seconds of a pool. What is unknown in them counts as nothing. */
public final class RecentHistory {
  private final List<HistoryPoint> points;
  private final int wanted;

  public RecentHistory(PoolSnapshot pool, int seconds) {
    this(pool.history.last(seconds), seconds);
  }

  private RecentHistory(List<HistoryPoint> points, int wanted) {
    this.points = points;
    this.wanted = wanted;
  }

  /** One of several equal stretches, oldest first. */
  RecentHistory part(int index, int parts) {
    int size = points.size();
    return new RecentHistory(
        points.subList(index * size / parts, (index + 1) * size / parts), wanted / parts);
  }

  /** False while the pool has not been watched for that long. */
  boolean always(Predicate<HistoryPoint> test) {
    return count(test) >= wanted;
  }

  int count(Predicate<HistoryPoint> test) {
    int count = 0;
    for (HistoryPoint point : points) {
      count += test.test(point) ? 1 : 0;
    }
    return count;
  }

  public double sum(ToDoubleFunction<HistoryPoint> figure) {
    double sum = 0;
    for (HistoryPoint point : points) {
      double value = figure.applyAsDouble(point);
      sum += value > 0 ? value : 0;
    }
    return sum;
  }

  double mean(ToDoubleFunction<HistoryPoint> figure) {
    return points.isEmpty() ? 0 : sum(figure) / points.size();
  }

  /** The newest value less the oldest. */
  double rise(ToDoubleFunction<HistoryPoint> figure) {
    return points.isEmpty()
        ? 0
        : figure.applyAsDouble(points.get(points.size() - 1)) - figure.applyAsDouble(points.get(0));
  }

  /** Work came in both halves, so it was no single burst. */
  boolean keepsArriving() {
    return part(0, 2).sum(p -> p.submitted) > 0 && part(1, 2).sum(p -> p.submitted) > 0;
  }
}
