package io.poolscope.output.json;

import io.poolscope.model.HistoryExcerpt;
import org.jspecify.annotations.Nullable;

/** The minutes around the peak of an incident in a pool or group. */
public final class HistoryExcerptJson extends Document {
  public @Nullable String pool;
  public HistoryJson history;

  public HistoryExcerptJson(HistoryExcerpt excerpt) {
    pool = excerpt.row;
    history = new HistoryJson(excerpt.points, excerpt.untilMillis);
  }
}
