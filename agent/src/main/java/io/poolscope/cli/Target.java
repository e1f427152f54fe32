package io.poolscope.cli;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The first argument of a command that talks to an agent. Add it with picocli's Mixin. */
final class Target {
  @Parameters(
      index = "0",
      paramLabel = "<target>",
      description = "A pid or an agent's URL; for some commands, a file.")
  String name = "";

  @Option(
      names = "--token",
      paramLabel = "TOKEN",
      description = "For a URL; POOLSCOPE_TOKEN keeps it off the command line.")
  @Nullable String token;

  /** The JVM, or null if the target is a URL. */
  @Nullable LocalJvm local() throws IOException {
    return name.matches("\\d{1,18}") ? LocalJvm.of(Long.parseLong(name)) : null;
  }

  /** The file or folder, or null if the target is a pid, a URL or a jar, or does not exist. */
  @Nullable Path saved() {
    return saved(name);
  }

  static @Nullable Path saved(String target) {
    File file = new File(target);
    return !isAgent(target) && !target.endsWith(".jar") && file.exists() ? file.toPath() : null;
  }

  static boolean isAgent(String target) {
    return target.matches("\\d{1,18}|[\\w.-]+:\\d+|\\w+://.*");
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
    throw CommandRefused.wrongUsage(
        "\""
            + name
            + "\" is neither a pid nor a URL like http://127.0.0.1:7665"
            + (new File(name).exists() ? "" : ", and there is no such file")
            + ". The list command shows the JVMs here.");
  }
}
