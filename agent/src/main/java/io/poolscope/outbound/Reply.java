package io.poolscope.outbound;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** What a server answered. */
public final class Reply {
  public final int status;

  /** One byte longer than the caller's limit if there was more than that. */
  public final byte[] body;

  private final @Nullable String retryAfter;

  Reply(int status, byte[] body, @Nullable String retryAfter) {
    this.status = status;
    this.body = body;
    this.retryAfter = retryAfter;
  }

  /** How long the server asks to be left alone, in seconds or until a date. Else 0. */
  public long retryAfterMillis(long nowMillis) {
    String text = retryAfter == null ? "" : retryAfter.trim();
    if (text.matches("\\d{0,9}")) {
      return text.isEmpty() ? 0 : Long.parseLong(text) * 1000;
    }
    try {
      return Math.max(
          0,
          Instant.from(DateTimeFormatter.RFC_1123_DATE_TIME.parse(text)).toEpochMilli()
              - nowMillis);
    } catch (DateTimeException malformed) {
      return 0;
    }
  }

  public String describeStatus() {
    return "HTTP " + status + (status / 100 == 3 ? ", a redirect, which is not followed" : "");
  }
}
