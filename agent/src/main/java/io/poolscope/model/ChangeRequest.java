package io.poolscope.model;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What HTTP, JMX or the configuration asks of {@link Control}. */
public final class ChangeRequest {
  private static final int MAX_FOR_DAYS = 7;

  public final String pool;

  /** A null setting is left as it is. */
  public final Settings settings;

  public final Author author;

  /** How long until the change undoes itself, or null for one that stays. */
  public final @Nullable Long forMillis;

  public final boolean dryRun;
  public final boolean force;

  /** The settings that the caller saw. A null one may be anything. */
  public final Settings expected;

  public ChangeRequest(
      String pool,
      Settings settings,
      Author author,
      @Nullable Long forMillis,
      boolean dryRun,
      boolean force) {
    this(pool, settings, author, forMillis, dryRun, force, Settings.NONE);
  }

  /** Null is no limit. */
  public static void requireTimeLimit(@Nullable Long millis) {
    if (millis != null && (millis < 1 || millis > TimeUnit.DAYS.toMillis(MAX_FOR_DAYS))) {
      throw new ChangeRefused(
          ChangeRefused.Why.INVALID,
          "A time limit must be above 0 and at most " + MAX_FOR_DAYS + " days.");
    }
  }

  public ChangeRequest expecting(Settings seen) {
    return new ChangeRequest(pool, settings, author, forMillis, dryRun, force, seen);
  }

  private ChangeRequest(
      String pool,
      Settings settings,
      Author author,
      @Nullable Long forMillis,
      boolean dryRun,
      boolean force,
      Settings expected) {
    this.expected = expected;
    this.pool = pool;
    this.settings = settings;
    this.author = author;
    this.forMillis = forMillis;
    this.dryRun = dryRun;
    this.force = force;
  }
}
