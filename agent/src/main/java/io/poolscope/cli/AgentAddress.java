package io.poolscope.cli;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;

/** One JVM that a command talks to. */
final class AgentAddress {
  /** A pid or a URL, as it can be given to the next command. */
  final String name;

  private final @Nullable String token;

  AgentAddress(String name, @Nullable String token) {
    this.name = name;
    this.token = token;
  }

  static boolean isPid(String target) {
    return target.matches("\\d{1,18}");
  }

  static boolean isPidOrUrl(String target) {
    return isPid(target) || target.matches("[\\w.-]+:\\d+|\\w+://.*");
  }

  /** The JVM, or null if this is a URL. */
  @Nullable LocalJvm local() throws IOException {
    return isPid(name) ? LocalJvm.of(Long.parseLong(name)) : null;
  }

  /** Does not attach: see {@link LocalJvm#attach}. */
  AgentClient connect() throws IOException {
    LocalJvm jvm = local();
    if (jvm != null) {
      return jvm.client(token);
    }
    String bearer = token != null ? token : System.getenv("POOLSCOPE_TOKEN");
    return new AgentClient(url(), bearer == null || bearer.isEmpty() ? null : bearer.trim());
  }

  private URI url() {
    try {
      URI url = new URI(name.matches("[\\w.-]+:\\d+") ? "http://" + name : name);
      if (String.valueOf(url.getScheme()).matches("https?")
          && url.getRawAuthority() != null
          && url.getUserInfo() == null
          && url.getPort() <= 65535) {
        return url;
      }
    } catch (URISyntaxException ignored) {
      // The message below says what is wanted.
    }
    throw unknown(name, "");
  }

  static CommandRefused unknown(String target, String besides) {
    return CommandRefused.wrongUsage(
        "\""
            + target
            + "\" is neither a pid nor a URL like http://127.0.0.1:7665"
            + besides
            + ". The list command shows the JVMs here.");
  }
}
