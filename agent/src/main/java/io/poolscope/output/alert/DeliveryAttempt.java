package io.poolscope.output.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.config.Channel;
import io.poolscope.log.Printable;
import io.poolscope.outbound.HttpClient;
import io.poolscope.outbound.Reply;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes one attempt to deliver, and reads the service's verdict. */
public final class DeliveryAttempt implements AutoCloseable {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(10);
  private static final int MAX_REPLY_BYTES = 16 * 1024;
  private static final int MAX_FAILURE_LENGTH = 300;

  private final SendingJvm sender;
  private final HttpClient caller;

  public DeliveryAttempt(SendingJvm sender, boolean usesProxy) {
    this.caller = new HttpClient(TIME_LIMIT, MAX_REPLY_BYTES, usesProxy);
    this.sender = sender;
  }

  /** Why a test message did not arrive, or null if it did. */
  public @Nullable String test(Channel channel) {
    return send(channel, Collections.singletonList(AlertEvent.test(System.currentTimeMillis())))
        .failure;
  }

  DeliveryOutcome send(Channel channel, List<AlertEvent> events) {
    try {
      ChannelRequest request =
          ChannelRequest.of(channel, sender, events, System.currentTimeMillis());
      Reply reply = caller.call(request.url, request.headers, request.body);
      ChatVerdict verdict =
          reply.status / 100 == 2 ? ChatVerdict.of(channel.type, reply) : ChatVerdict.ACCEPTED;
      String failure = reply.status / 100 == 2 ? verdict.failure : refusal(reply);
      boolean hopeless =
          reply.status >= 300 && reply.status < 500 && reply.status != 408 && reply.status != 429;

      return new DeliveryOutcome(
          request.events,
          failure == null ? null : presentable(request.url.conceal(failure), channel),
          hopeless || verdict.isLasting(),
          Math.max(verdict.blockedMillis(), reply.retryAfterMillis(System.currentTimeMillis())));
    } catch (IOException | GeneralSecurityException failure) {
      return new DeliveryOutcome(
          events.size(), presentable(String.valueOf(failure.getMessage()), channel), false, 0);
    }
  }

  /** Slack explains itself in one word, such as no_service. Other bodies are pages. */
  private static String refusal(Reply reply) {
    String word = new String(reply.body, UTF_8).trim();
    return reply.describeStatus() + (word.matches("[a-z_]{1,40}") ? " (" + word + ")" : "");
  }

  private static String presentable(String failure, Channel channel) {
    String text =
        Printable.line(channel.secret == null ? failure : failure.replace(channel.secret, "***"));
    return text.length() <= MAX_FAILURE_LENGTH
        ? text
        : text.substring(0, MAX_FAILURE_LENGTH) + "...";
  }

  /** Ends an attempt that is under way. */
  @Override
  public void close() {
    caller.close();
  }
}
