package io.poolscope.output.alert;

import org.jspecify.annotations.Nullable;

/** What came of one attempt to deliver. */
final class DeliveryOutcome {
  /** How many of the waiting events it was about, from the first. */
  final int events;

  /** Null for a success. It holds no secret. */
  final @Nullable String failure;

  /** Sending the same again would fail the same way. */
  final boolean hopeless;

  /** How long the service asked to be left alone. */
  final long retryAfterMillis;

  DeliveryOutcome(int events, @Nullable String failure, boolean hopeless, long retryAfterMillis) {
    this.events = events;
    this.failure = failure;
    this.hopeless = hopeless;
    this.retryAfterMillis = retryAfterMillis;
  }
}
