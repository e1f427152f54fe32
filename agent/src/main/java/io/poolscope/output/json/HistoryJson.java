package io.poolscope.output.json;

import static java.util.Collections.emptyList;

import io.poolscope.model.HistoryPoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pool's last seconds, in columns. */
public final class HistoryJson extends Document {
  public @Nullable String until;
  public List<@Nullable Number> submitted = emptyList();
  public List<@Nullable Number> completed = emptyList();
  public List<@Nullable Number> rejected = emptyList();
  public List<@Nullable Number> queued = emptyList();
  public List<@Nullable Number> threads = emptyList();
  public List<@Nullable Number> active = emptyList();
  public List<@Nullable Number> meanWaitMillis = emptyList();
  public List<@Nullable Number> meanRunMillis = emptyList();

  HistoryJson() {}

  HistoryJson(List<HistoryPoint> points, long timeMillis) {
    until = timestamp(timeMillis);
    submitted = each(points, point -> measure(point.submitted));
    completed = each(points, point -> measure(point.completed));
    rejected = each(points, point -> measure(point.rejected));
    queued = each(points, point -> gauge(point.queued));
    threads = each(points, point -> gauge(point.threads));
    active = each(points, point -> point.active < 0 ? null : measure(point.active));
    meanWaitMillis = each(points, point -> measure(point.meanWaitMillis));
    meanRunMillis = each(points, point -> measure(point.meanRunMillis));
  }

  private static @Nullable Number measure(float value) {
    if (value == Math.rint(value) && Float.isFinite(value)) {
      return (long) value;
    }
    return rounded((double) value);
  }

  private static @Nullable Number gauge(int value) {
    return value < 0 ? null : value;
  }
}
