package io.poolscope.config;

import io.poolscope.model.Severity;
import io.poolscope.outbound.Endpoint;
import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One entry of the document's alerts. */
public final class Channel {
  /** The service at the other end. */
  public enum Type {
    WEBHOOK,
    SLACK,
    DINGTALK,
    WECOM,
    FEISHU;

    /** The public spelling. */
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** What a channel can be told about. */
  public enum Topic {
    FINDINGS,
    CHANGES,
    POOLS
  }

  /** Where its entry starts, which is how messages point to it without showing its URL. */
  public final int line;

  public final Type type;
  public final Endpoint url;
  public final @Nullable String secret;
  public final Severity minSeverity;
  public final long silenceMillis;
  public final Set<Topic> topics;

  Channel(
      int line,
      Type type,
      Endpoint url,
      @Nullable String secret,
      Severity minSeverity,
      long silenceMillis,
      Set<Topic> topics) {
    this.line = line;
    this.type = type;
    this.url = url;
    this.secret = secret;
    this.minSeverity = minSeverity;
    this.silenceMillis = silenceMillis;
    this.topics = Collections.unmodifiableSet(topics);
  }

  @Override
  public String toString() {
    return "the " + type.id() + " channel on line " + line;
  }
}
