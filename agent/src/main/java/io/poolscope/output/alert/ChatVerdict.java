package io.poolscope.output.alert;

import io.poolscope.config.Channel;
import io.poolscope.outbound.Reply;
import io.poolscope.output.json.Json;
import io.poolscope.output.json.RawJson;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What DingTalk, WeCom and Feishu say in the body of an answer, since they refuse with HTTP 200.
 */
final class ChatVerdict {
  static final ChatVerdict ACCEPTED = new ChatVerdict(null, "");

  /** A wrong signature, keyword, sender's address or URL. */
  private static final List<String> LASTING =
      Arrays.asList(
          "dingtalk 310000", "wecom 93000", "feishu 19021", "feishu 19022", "feishu 19024");

  private static final String TOO_FAST_FOR_DINGTALK = "dingtalk 130101";
  private static final long DINGTALK_BLOCK_MILLIS = 10 * 60_000;

  /** Null for a success. */
  final @Nullable String failure;

  private final String code;

  private ChatVerdict(@Nullable String failure, String code) {
    this.failure = failure;
    this.code = code;
  }

  static ChatVerdict of(Channel.Type type, Reply reply) throws IOException {
    if (type == Channel.Type.WEBHOOK || type == Channel.Type.SLACK) {
      return ACCEPTED;
    }
    RawJson answer;
    try {
      answer = Json.read(new ByteArrayInputStream(reply.body));
    } catch (IllegalArgumentException notJson) {
      answer = new RawJson();
    }
    boolean feishu = type == Channel.Type.FEISHU;
    // Feishu's older answer has only StatusCode.
    String key = !feishu ? "errcode" : answer.containsKey("code") ? "code" : "StatusCode";
    Object code = answer.get(key);
    if (code == null) {
      return new ChatVerdict(reply.describeStatus() + ", but not an answer of " + type.id(), "");
    }
    Object words = answer.get(feishu ? "msg" : "errmsg");
    return code.toString().equals("0")
        ? ACCEPTED
        : new ChatVerdict(
            key + " " + code + (words == null ? "" : " (" + words + ")"), type.id() + " " + code);
  }

  boolean isLasting() {
    return LASTING.contains(code);
  }

  long blockedMillis() {
    return code.equals(TOO_FAST_FOR_DINGTALK) ? DINGTALK_BLOCK_MILLIS : 0;
  }
}
