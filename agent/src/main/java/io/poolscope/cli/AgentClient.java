package io.poolscope.cli;

import io.poolscope.outbound.Endpoint;
import io.poolscope.outbound.HttpClient;
import io.poolscope.outbound.Reply;
import io.poolscope.output.json.ErrorJson;
import io.poolscope.output.json.HeaderJson;
import io.poolscope.output.json.Json;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.json.StatsJson;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Calls an agent's routes. It uses no proxy and follows no redirect, so the token goes nowhere
 * else.
 */
final class AgentClient {
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(20);
  private static final int MAX_ANSWER_BYTES = 256 << 20;

  private final URI url;
  private final @Nullable String token;

  AgentClient(URI url, @Nullable String token) {
    this.url = url;
    this.token = token;
  }

  /** The route of one pool. */
  static String poolPath(String name) throws IOException {
    return "/pools/" + URLEncoder.encode(name, "UTF-8").replace("+", "%20");
  }

  /** The route of the thread group of this name, or null if these stats have none. */
  static @Nullable String groupPath(String name, RawJson stats) throws IOException {
    boolean isGroup =
        stats.as(StatsJson.class).threadGroups.stream().anyMatch(group -> name.equals(group.name));
    return isGroup ? poolPath(name).replaceFirst("pools", "thread-groups") : null;
  }

  RawJson get(String path) {
    return send("GET", path, null);
  }

  /** Any answer but a success is thrown as a {@link CommandRefused} with the agent's own words. */
  RawJson send(String method, String path, @Nullable RawJson body) {
    Map<String, String> headers = new HashMap<>();
    // The change log tells a command from any other client by this.
    headers.put("User-Agent", "poolscope");
    if (token != null) {
      headers.put("Authorization", "Bearer " + token);
    }
    try (HttpClient http = HttpClient.forCommand(LONGEST_SILENCE, MAX_ANSWER_BYTES)) {
      ByteArrayOutputStream json = new ByteArrayOutputStream();
      if (body != null) {
        Json.write(body, json);
      }
      return read(
          http.call(method, endpoint(path), headers, body == null ? null : json.toByteArray()));
    } catch (IOException failure) {
      throw new NoAnswer(
          "No answer from "
              + url
              + " ("
              + (failure.getCause() == null ? failure : failure.getCause())
              + "). Check that the JVM is running and not paused;"
              + " the list command shows the URLs on this machine.");
    }
  }

  private Endpoint endpoint(String path) throws MalformedURLException {
    // An agent that listens on every address is reached on loopback.
    String server =
        url.getRawAuthority().replaceFirst("^(0\\.0\\.0\\.0|\\[[0:]+])(?=:|$)", "127.0.0.1");
    Endpoint endpoint =
        Endpoint.parse(
            url.getScheme() + "://" + server + url.getRawPath().replaceFirst("/+$", "") + path);
    if (endpoint == null) {
      throw new MalformedURLException(server);
    }
    return endpoint;
  }

  private RawJson read(Reply reply) throws IOException {
    String foreign =
        url
            + " answered with status "
            + reply.status
            + ", but not as a Poolscope agent does. Check the port.";
    RawJson document;
    try {
      document = Json.read(new ByteArrayInputStream(reply.body));
    } catch (IllegalArgumentException notJson) {
      throw new CommandRefused(foreign);
    }
    if (reply.status / 100 != 2) {
      String error = document.as(ErrorJson.class).error;
      throw new CommandRefused(error == null ? foreign : error);
    }
    if (document.as(HeaderJson.class).isNewer()) {
      throw new CommandRefused(
          "The agent at " + url + " is newer than this tool. Use the agent's own jar.");
    }
    return document;
  }

  /** What /findings gives, with the resolved ones apart as a report has them. */
  RawJson findingsAndResolved() {
    RawJson document = get("/findings?all=true", "findings");
    Map<Boolean, List<RawJson>> isOpen =
        document.objects("findings").stream()
            .collect(Collectors.partitioningBy(finding -> finding.get("resolved") == null));
    return document.with("findings", isOpen.get(true)).with("resolvedFindings", isOpen.get(false));
  }

  /** Like {@link #get}, for a route whose answer must have this field to be an agent's. */
  RawJson get(String path, String field) {
    RawJson document = get(path);
    if (!document.containsKey(field)) {
      throw new CommandRefused(
          url + " answered, but not as a Poolscope agent does. Check the port.");
    }
    return document;
  }
}
