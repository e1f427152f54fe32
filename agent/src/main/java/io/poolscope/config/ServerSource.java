package io.poolscope.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.outbound.Endpoint;
import io.poolscope.outbound.HttpClient;
import io.poolscope.outbound.Reply;
import io.poolscope.output.json.Json;
import io.poolscope.output.json.RawJson;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** What all sources that are servers have in common. */
abstract class ServerSource implements ConfigurationSource {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(10);

  /** A document in JSON can have six characters for one. */
  private static final int MAX_REPLY_BYTES = 6 * Configuration.MAX_BYTES;

  final ServerAccess access;
  private final HttpClient client;

  ServerSource(ServerAccess access, boolean answersInJson) {
    this.access = access;
    this.client =
        new HttpClient(
            TIME_LIMIT,
            answersInJson ? MAX_REPLY_BYTES : Configuration.MAX_BYTES,
            access.usesProxy);
  }

  /** A GET, or a POST if there is a body. */
  final Reply call(Endpoint endpoint, Map<String, String> ownHeaders, byte @Nullable [] body)
      throws BadConfiguration {
    Map<String, String> headers = access.headers();
    headers.putAll(ownHeaders);
    try {
      return client.call(endpoint, headers, body);
    } catch (IOException unreachable) {
      throw new BadConfiguration("it cannot be fetched: " + unreachable.getMessage(), true);
    }
  }

  static BadConfiguration refusal(Reply reply, String hint) {
    return new BadConfiguration(
        "the server answered " + reply.describeStatus() + (hint.isEmpty() ? "" : "; " + hint),
        reply.status >= 500 || reply.status == 429);
  }

  static RawJson json(Reply reply, String server) throws BadConfiguration {
    if (reply.body.length > MAX_REPLY_BYTES) {
      throw new BadConfiguration("it is over the limit of 1 MB");
    }
    try {
      return Json.read(new ByteArrayInputStream(reply.body));
    } catch (IOException | IllegalArgumentException notJson) {
      throw new BadConfiguration(
          "the answer is not one of " + server + "; check the host and the port");
    }
  }

  static String encoded(@Nullable String text) {
    try {
      return URLEncoder.encode(String.valueOf(text), "UTF-8").replace("+", "%20");
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /** HMAC-SHA1 in Base64, as both Nacos and Apollo have it. */
  static String signature(@Nullable String secret, String text) throws BadConfiguration {
    try {
      Mac mac = Mac.getInstance("HmacSHA1");
      mac.init(new SecretKeySpec(String.valueOf(secret).getBytes(UTF_8), "HmacSHA1"));
      return Base64.getEncoder().encodeToString(mac.doFinal(text.getBytes(UTF_8)));
    } catch (GeneralSecurityException unavailable) {
      throw new BadConfiguration("this JVM cannot sign the request: " + unavailable);
    }
  }

  @Override
  public final boolean isFile() {
    return false;
  }

  @Override
  public final void close() {
    client.close();
  }
}
