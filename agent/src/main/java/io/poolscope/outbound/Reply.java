package io.poolscope.outbound;

import org.jspecify.annotations.Nullable;

/** What a server answered. */
public final class Reply {
  public final int status;

  /** One byte longer than the caller's limit if there was more than that. */
  public final byte[] body;

  public final @Nullable String retryAfter;

  Reply(int status, byte[] body, @Nullable String retryAfter) {
    this.status = status;
    this.body = body;
    this.retryAfter = retryAfter;
  }

  public String describeStatus() {
    return "HTTP " + status + (status / 100 == 3 ? ", a redirect, which is not followed" : "");
  }
}
