package io.poolscope.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.outbound.Endpoint;
import io.poolscope.outbound.Reply;
import io.poolscope.output.json.RawJson;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A document in Nacos, through the open API of version 1 and 2, or else that of version 3. */
final class NacosSource extends ServerSource {
  private static final String FORM = "nacos://host:port/DATA_ID?group=...&namespace=...";
  private static final String NO_DOCUMENT =
      "Nacos has no document with this data id, group and namespace";

  private final String url;
  private boolean isVersion3;
  private Map<String, String> loggedInWith = Collections.emptyMap();
  private @Nullable String token;
  private long tokenEndNanos;

  NacosSource(String url, ServerAccess access) {
    super(access, true);
    this.url = url;
  }

  @Override
  public byte[] read() throws BadConfiguration {
    CentreAddress address = new CentreAddress(url, 8848, FORM);
    if (address.path.size() != 1
        || !Arrays.asList("group", "namespace").containsAll(address.query.keySet())) {
      throw CentreAddress.malformed(FORM);
    }
    Reply reply = ask(address, isVersion3);
    // Version 1 says 404 of a missing document too, so only an answer of the other API tells.
    if (lacksApi(reply)) {
      Reply other = ask(address, !isVersion3);
      if (lacksApi(other)) {
        throw new BadConfiguration(NO_DOCUMENT);
      }
      isVersion3 = !isVersion3;
      reply = other;
    }
    if (reply.status != 200) {
      throw refusal(
          reply,
          isDenied(reply)
              ? "check config-credentials-file, and that this user may read the namespace"
              : "");
    }
    return isVersion3 ? contentOf(json(reply, "Nacos")) : reply.body;
  }

  private static byte[] contentOf(RawJson answer) throws BadConfiguration {
    Object content = RawJson.of(answer.get("data")).get("content");
    if (!(content instanceof String)) {
      throw new BadConfiguration(NO_DOCUMENT);
    }
    return ((String) content).getBytes(UTF_8);
  }

  private static boolean lacksApi(Reply reply) {
    return reply.status == 404 || reply.status == 410 || reply.status == 501;
  }

  private static boolean isDenied(Reply reply) {
    return reply.status == 401 || reply.status == 403;
  }

  private Reply ask(CentreAddress address, boolean version3) throws BadConfiguration {
    String group = address.query.getOrDefault("group", "DEFAULT_GROUP");
    String namespace = address.query.getOrDefault("namespace", "");
    Endpoint endpoint =
        address.at(
            (version3 ? "/nacos/v3/client/cs/config" : "/nacos/v1/cs/configs")
                + ("?dataId=" + encoded(address.path.get(0)))
                + ((version3 ? "&groupName=" : "&group=") + encoded(group))
                + (namespace.isEmpty()
                    ? ""
                    : (version3 ? "&namespaceId=" : "&tenant=") + encoded(namespace)));
    Map<String, String> credentials =
        access.credentials("username and password", "access-key and secret-key");
    if (!credentials.containsKey("username")) {
      return call(
          endpoint,
          signed(credentials, namespace.isEmpty() ? group : namespace + "+" + group),
          null);
    }
    String earlier =
        credentials.equals(loggedInWith) && tokenEndNanos - System.nanoTime() > 0 ? token : null;
    Reply reply =
        call(endpoint, bearer(earlier != null ? earlier : logIn(address, credentials)), null);
    if (earlier != null && isDenied(reply)) {
      // A server that has restarted may no longer know the token.
      reply = call(endpoint, bearer(logIn(address, credentials)), null);
    }
    return reply;
  }

  private static Map<String, String> bearer(String token) {
    return Collections.singletonMap("Authorization", "Bearer " + token);
  }

  private static Map<String, String> signed(Map<String, String> credentials, String resource)
      throws BadConfiguration {
    Map<String, String> headers = new HashMap<>();
    String accessKey = credentials.get("access-key");
    if (accessKey != null) {
      String now = Long.toString(System.currentTimeMillis());
      headers.put("Spas-AccessKey", accessKey);
      headers.put("Timestamp", now);
      headers.put("Spas-Signature", signature(credentials.get("secret-key"), resource + "+" + now));
    }
    return headers;
  }

  private String logIn(CentreAddress address, Map<String, String> credentials)
      throws BadConfiguration {
    token = null;
    Map<String, String> asForm =
        Collections.singletonMap("Content-Type", "application/x-www-form-urlencoded");
    byte[] form =
        ("username="
                + encoded(credentials.get("username"))
                + "&password="
                + encoded(credentials.get("password")))
            .getBytes(UTF_8);
    Reply reply = call(address.at("/nacos/v1/auth/users/login"), asForm, form);
    reply = lacksApi(reply) ? call(address.at("/nacos/v3/auth/user/login"), asForm, form) : reply;
    RawJson answer = reply.status == 200 ? json(reply, "Nacos") : new RawJson();
    Object given = answer.get("accessToken");
    if (!(given instanceof String) || !((String) given).matches("[!-~]+")) {
      throw new BadConfiguration(
          "Nacos refused the login with "
              + reply.describeStatus()
              + "; check config-credentials-file",
          true);
    }
    Object seconds = answer.get("tokenTtl");
    tokenEndNanos =
        System.nanoTime()
            + TimeUnit.SECONDS.toNanos(
                    seconds instanceof Number ? ((Number) seconds).intValue() : 60)
                / 2;
    loggedInWith = credentials;
    token = (String) given;
    return token;
  }

  @Override
  public String toString() {
    return CentreAddress.describe(url);
  }
}
