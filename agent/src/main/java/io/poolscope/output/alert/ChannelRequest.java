package io.poolscope.output.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.config.Channel;
import io.poolscope.outbound.Endpoint;
import io.poolscope.output.json.HeaderJson;
import io.poolscope.output.json.Json;
import io.poolscope.output.json.RawJson;
import java.io.IOException;
import java.math.BigInteger;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * A request as one service wants it, signed for one moment. All get plain text, in which the
 * application's words cannot become markup.
 */
final class ChannelRequest {
  /** A webhook gets events until they pass this size, and the rest in later requests. */
  private static final int WEBHOOK_EVENT_BYTES = 24 * 1024;

  // JSON can triple a text's size, and DingTalk and Feishu take a body of 20,000 bytes.
  private static final int LONG_TEXT_BYTES = 6000;
  private static final int SLACK_BYTES = 3800;
  private static final int WECOM_BYTES = 2048;

  final Endpoint url;
  final Map<String, String> headers = new HashMap<>();
  final byte[] body;

  /** How many of the events it covers, from the first. */
  final int events;

  private ChannelRequest(Endpoint url, RawJson body, int events) throws IOException {
    this.url = url;
    this.body = Json.bytes(body);
    this.events = events;
  }

  static ChannelRequest of(Channel channel, SendingJvm sender, List<AlertEvent> events, long now)
      throws IOException, GeneralSecurityException {
    switch (channel.type) {
      case SLACK:
        String escaped = new EventSummary(SLACK_BYTES, ChannelRequest::entities).of(sender, events);
        return new ChannelRequest(
            channel.url, new RawJson().with("text", escaped).with("mrkdwn", false), events.size());
      case WECOM:
        return new ChannelRequest(
            channel.url, textMessage(WECOM_BYTES, sender, events), events.size());
      case DINGTALK:
        return dingTalk(channel, sender, events, now);
      case FEISHU:
        return feishu(channel, sender, events, now / 1000);
      case WEBHOOK:
        break;
    }
    return webhook(channel, sender, events);
  }

  private static ChannelRequest dingTalk(
      Channel channel, SendingJvm sender, List<AlertEvent> events, long millis)
      throws IOException, GeneralSecurityException {
    Endpoint url = channel.url;
    if (channel.secret != null) {
      byte[] sign = hmac(channel.secret, (millis + "\n" + channel.secret).getBytes(UTF_8));
      String encoded = URLEncoder.encode(Base64.getEncoder().encodeToString(sign), "UTF-8");
      url = url.withQuery("timestamp=" + millis + "&sign=" + encoded);
    }
    return new ChannelRequest(url, textMessage(LONG_TEXT_BYTES, sender, events), events.size());
  }

  private static ChannelRequest feishu(
      Channel channel, SendingJvm sender, List<AlertEvent> events, long seconds)
      throws IOException, GeneralSecurityException {
    String text = new EventSummary(LONG_TEXT_BYTES, ChannelRequest::withoutTags).of(sender, events);
    RawJson body =
        new RawJson().with("msg_type", "text").with("content", new RawJson().with("text", text));
    if (channel.secret != null) {
      byte[] sign = hmac(seconds + "\n" + channel.secret, new byte[0]);
      body.with("timestamp", Long.toString(seconds))
          .with("sign", Base64.getEncoder().encodeToString(sign));
    }
    return new ChannelRequest(channel.url, body, events.size());
  }

  private static ChannelRequest webhook(Channel channel, SendingJvm sender, List<AlertEvent> events)
      throws IOException, GeneralSecurityException {
    List<RawJson> taken = new ArrayList<>();
    for (int size = 0; taken.size() < events.size() && size < WEBHOOK_EVENT_BYTES; ) {
      RawJson event = events.get(taken.size()).json;
      size += Json.bytes(event).length;
      taken.add(event);
    }
    EventSummary digest = new EventSummary(LONG_TEXT_BYTES, UnaryOperator.identity());
    RawJson body =
        new RawJson()
            .with("schema", HeaderJson.SCHEMA)
            .withAll(sender.json())
            .with("text", digest.of(sender, events.subList(0, taken.size())))
            .with("events", taken);
    ChannelRequest request = new ChannelRequest(channel.url, body, taken.size());
    if (channel.secret != null) {
      BigInteger sign = new BigInteger(1, hmac(channel.secret, request.body));
      request.headers.put(
          "X-Poolscope-Signature", String.format((Locale) null, "sha256=%064x", sign));
    }
    return request;
  }

  private static RawJson textMessage(int maxBytes, SendingJvm sender, List<AlertEvent> events) {
    String text = new EventSummary(maxBytes, ChannelRequest::withoutTags).of(sender, events);
    return new RawJson().with("msgtype", "text").with("text", new RawJson().with("content", text));
  }

  private static String entities(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  /** Even in plain text a tag can be a link or call everybody, and there is no escape for it. */
  private static String withoutTags(String text) {
    return text.replace('<', '‹').replace('>', '›');
  }

  private static byte[] hmac(String key, byte[] message) throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"));
    return mac.doFinal(message);
  }
}
