package io.poolscope.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.outbound.Reply;
import io.poolscope.output.json.RawJson;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** A namespace of Apollo's Config Service, in the format YAML. */
final class ApolloSource extends ServerSource {
  private static final String FORM = "apollo://host:port/APP_ID/CLUSTER/NAMESPACE";

  private final String url;

  ApolloSource(String url, ServerAccess access) {
    super(access, true);
    this.url = url;
  }

  @Override
  public byte[] read() throws BadConfiguration {
    CentreAddress address = new CentreAddress(url, 8080, FORM);
    if (address.path.size() != 3 || !address.query.isEmpty()) {
      throw CentreAddress.malformed(FORM);
    }
    String path =
        address.path.stream()
            .map(ServerSource::encoded)
            .collect(Collectors.joining("/", "/configs/", ""));
    Reply reply = call(address.at(path), signed(encoded(address.path.get(0)), path), null);
    if (reply.status != 200) {
      throw refusal(reply, hint(reply.status));
    }
    Object content = RawJson.of(json(reply, "Apollo").get("configurations")).get("content");
    if (!(content instanceof String)) {
      throw new BadConfiguration(
          "this namespace holds properties, or nothing; publish one in the format YAML, such as poolscope.yaml");
    }
    return ((String) content).getBytes(UTF_8);
  }

  private Map<String, String> signed(String app, String path) throws BadConfiguration {
    Map<String, String> credentials = access.credentials("secret", "secret-key", "access-key");
    Map<String, String> headers = new HashMap<>();
    for (String secret : credentials.values()) {
      String now = Long.toString(System.currentTimeMillis());
      headers.put("Timestamp", now);
      headers.put("Authorization", "Apollo " + app + ":" + signature(secret, now + "\n" + path));
    }
    return headers;
  }

  private static String hint(int status) {
    if (status == 401) {
      return "check the secret in config-credentials-file, and that the two clocks agree within a minute";
    }
    return status == 404
        ? "no such namespace is published; that of a YAML one ends in .yaml or .yml"
        : "";
  }

  @Override
  public String toString() {
    return CentreAddress.describe(url);
  }
}
