package io.poolscope.output.json;

import org.jspecify.annotations.Nullable;

/** Why a request was refused. */
public final class ErrorJson extends Document {
  public @Nullable String error;

  ErrorJson() {}

  public ErrorJson(@Nullable String error) {
    this.error = error;
  }
}
