package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the thread dumps of one JVM show. */
public final class DumpSeries {
  public final int dumps;

  /** From the first to the last. Null if they do not tell their times. */
  public final @Nullable Long spanMillis;

  public final boolean isCutShort;
  public final List<DumpedRow> rows;
  public final Samples samples;

  /** Sentences on threads that are missing, which rule an all-clear out. */
  public final List<String> gaps;

  public DumpSeries(
      int dumps,
      @Nullable Long spanMillis,
      boolean isCutShort,
      List<DumpedRow> rows,
      Samples samples,
      List<String> gaps) {
    this.dumps = dumps;
    this.spanMillis = spanMillis;
    this.isCutShort = isCutShort;
    this.rows = Collections.unmodifiableList(rows);
    this.samples = samples;
    this.gaps = Collections.unmodifiableList(gaps);
  }
}
