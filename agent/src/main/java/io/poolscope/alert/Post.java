package io.poolscope.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.config.Channel;
import io.poolscope.log.Printable;
import io.poolscope.outbound.Caller;
import io.poolscope.outbound.Reply;
import io.poolscope.render.Fields;
import io.poolscope.render.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes one attempt to deliver, and reads the service's verdict. */
public final class Post implements AutoCloseable {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(10);
  private static final int MAX_REPLY_BYTES = 16 * 1024;
  private static final int MAX_FAILURE_LENGTH = 300;

  private final Sender sender;
  private final Caller caller = new Caller(TIME_LIMIT, MAX_REPLY_BYTES);

  public Post(Sender sender) {
    this.sender = sender;
  }

  /** Why a test message did not arrive, or null if it did. */
  public @Nullable String test(Channel channel) {
    return send(channel, Collections.singletonList(Event.test(System.currentTimeMillis()))).failure;
  }

  Outcome send(Channel channel, List<Event> events) {
    try {
      Parcel parcel = Parcel.of(channel, sender, events, System.currentTimeMillis());
      Reply reply = caller.call(parcel.url, parcel.headers, parcel.body);
      String failure = reply.status / 100 == 2 ? errorInBody(channel, reply) : refusal(reply);
      boolean hopeless =
          reply.status >= 300 && reply.status < 500 && reply.status != 408 && reply.status != 429;
      String seconds = String.valueOf(reply.retryAfter).trim();
      return new Outcome(
          parcel.events,
          failure == null ? null : presentable(parcel.url.conceal(failure), channel),
          hopeless,
          seconds.matches("\\d{1,9}") ? Long.parseLong(seconds) * 1000 : 0);
    } catch (IOException | GeneralSecurityException failure) {
      return new Outcome(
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
    Fields answer;
    try {
      answer = Json.read(new ByteArrayInputStream(reply.body));
    } catch (IllegalArgumentException notJson) {
      answer = new Fields();
    }
    boolean feishu = channel.type == Channel.Type.FEISHU;
    // Feishu's older answer has only StatusCode.
    String key = !feishu ? "errcode" : answer.containsKey("code") ? "code" : "StatusCode";
    String code = answer.text(key);
    if (code == null) {
      return reply.describeStatus() + ", but not an answer of " + channel.type.id();
    }
    String words = answer.text(feishu ? "msg" : "errmsg");
    return code.equals("0") ? null : key + " " + code + (words == null ? "" : " (" + words + ")");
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
