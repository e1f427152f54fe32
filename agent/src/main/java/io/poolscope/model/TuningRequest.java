package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** What HTTP or the configuration asks of the {@link Tuner}. */
public final class TuningRequest {
  public final String pool;
  public final TuningGoal goal;
  public final Author author;

  /** How long to follow the load, or null for one trial. */
  public final @Nullable Long forMillis;

  /** It stops unless it is renewed this often. */
  public final @Nullable Long leaseMillis;

  public TuningRequest(
      String pool,
      TuningGoal goal,
      Author author,
      @Nullable Long forMillis,
      @Nullable Long leaseMillis) {
    this.pool = pool;
    this.goal = goal;
    this.author = author;
    this.forMillis = forMillis;
    this.leaseMillis = leaseMillis;
  }

  /** Such a tuning follows the load for as long as the configuration asks for it. */
  public boolean isConfigured() {
    return author.source == ChangeSource.CONFIG;
  }

  public boolean follows() {
    return forMillis != null || isConfigured();
  }
}
