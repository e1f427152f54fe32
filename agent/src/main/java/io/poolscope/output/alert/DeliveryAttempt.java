package io.poolscope.output.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.config.Channel;
import io.poolscope.log.Printable;
import io.poolscope.outbound.HttpClient;
import io.poolscope.outbound.Reply;
import io.poolscope.output.json.Json;
import io.poolscope.output.json.RawJson;
import java.io.ByteArrayInputStream;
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
  private final HttpClient caller = new HttpClient(TIME_LIMIT, MAX_REPLY_BYTES);

  public DeliveryAttempt(SendingJvm sender) {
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
      String failure = reply.status / 100 == 2 ? errorInBody(channel, reply) : refusal(reply);
      boolean hopeless =
          reply.status >= 300 && reply.status < 500 && reply.status != 408 && reply.status != 429;
      String seconds = String.valueOf(reply.retryAfter).trim();
      return new DeliveryOutcome(
          request.events,
          failure == null ? null : presentable(request.url.conceal(failure), channel),
          hopeless,
          seconds.matches("\\d{1,9}") ? Long.parseLong(seconds) * 1000 : 0);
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

  /** DingTalk, WeCom and Feishu refuse with HTTP 200. */
  private static @Nullable String errorInBody(Channel channel, Reply reply) throws IOException {
    if (channel.type == Channel.Type.WEBHOOK || channel.type == Channel.Type.SLACK) {
      return null;
    }
    RawJson answer;
    try {
      answer = Json.read(new ByteArrayInputStream(reply.body));
    } catch (IllegalArgumentException notJson) {
      answer = new RawJson();
    }
    boolean feishu = channel.type == Channel.Type.FEISHU;
    // Feishu's older answer has only StatusCode.
    String key = !feishu ? "errcode" : answer.containsKey("code") ? "code" : "StatusCode";
    Object code = answer.get(key);
    if (code == null) {
      return reply.describeStatus() + ", but not an answer of " + channel.type.id();
    }
    Object words = answer.get(feishu ? "msg" : "errmsg");
    return code.toString().equals("0")
        ? null
        : key + " " + code + (words == null ? "" : " (" + words + ")");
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
