package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change of one row's settings. Of several pool objects, it shows the newest one's. */
public final class Change {
  /** Null if nothing was changed: a dry run, or a request for what already holds. */
  public final @Nullable Long id;

  public final long timeMillis;
  public final String pool;
  public final Author author;

  /** All settings, changed or not. While a shrink waits, the capacity is the requested one. */
  public final Settings before;

  public final Settings after;

  /** Sentences on what will have no effect, or one that is easy to overlook. */
  public final List<String> warnings;

  public final @Nullable Long expiresMillis;
  public final @Nullable Long undoes;
  public final @Nullable Long undoneBy;

  public Change(
      @Nullable Long id,
      long timeMillis,
      String pool,
      Author author,
      Settings before,
      Settings after,
      List<String> warnings,
      @Nullable Long expiresMillis,
      @Nullable Long undoes,
      @Nullable Long undoneBy) {
    this.id = id;
    this.timeMillis = timeMillis;
    this.pool = pool;
    this.author = author;
    this.before = before;
    this.after = after;
    this.warnings = Collections.unmodifiableList(warnings);
    this.expiresMillis = expiresMillis;
    this.undoes = undoes;
    this.undoneBy = undoneBy;
  }

  public Change undoneBy(long undo) {
    return new Change(
        id, timeMillis, pool, author, before, after, warnings, expiresMillis, undoes, undo);
  }
}
