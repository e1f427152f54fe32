package io.poolscope.model;

import org.jspecify.annotations.Nullable;

/** Who makes a change, by which way, and why. */
public final class Author {
  public static final int MAX_REASON_CHARS = 1000;

  public final String operator;
  public final ChangeSource source;
  public final @Nullable String reason;

  public Author(String operator, ChangeSource source, @Nullable String reason) {
    this.operator = operator;
    this.source = source;
    this.reason = reason;
  }

  /** For a change that no person asked for: the operator is the source's name. */
  public static Author of(ChangeSource source, @Nullable String reason) {
    return new Author(source.id(), source, reason);
  }
}
