package io.poolscope.cli;

import io.poolscope.output.json.Documents;
import io.poolscope.output.json.Fields;
import io.poolscope.output.json.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLParameters;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.impl.bootstrap.HttpRequester;
import org.apache.hc.core5.http.impl.bootstrap.RequesterBootstrap;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/**
 * Calls an agent's routes. It uses no proxy and follows no redirect, so the token goes nowhere
 * else.
 */
final class AgentClient {
  private static final int TIMEOUT_SECONDS = 20;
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

  Fields get(String path) {
    return send("GET", path, null);
  }

  /** Any answer but a success is thrown as a {@link CommandRefused} with the agent's own words. */
  Fields send(String method, String path, @Nullable Fields body) {
    try (HttpRequester requester = requester()) {
      HttpHost host = HttpHost.create(url.getScheme() + "://" + reachable(url.getRawAuthority()));
      ClassicHttpRequest request =
          new BasicClassicHttpRequest(
              method, host, url.getRawPath().replaceFirst("/+$", "") + path);
      // The change log tells a command from any other client by this.
      request.setHeader("User-Agent", "poolscope");
      if (token != null) {
        request.setHeader("Authorization", "Bearer " + token);
      }
      if (body != null) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Json.write(body, bytes);
        request.setEntity(new ByteArrayEntity(bytes.toByteArray(), ContentType.APPLICATION_JSON));
      }
      return requester.execute(
          host, request, Timeout.ofSeconds(TIMEOUT_SECONDS), HttpCoreContext.create(), this::read);
    } catch (IOException | HttpException | URISyntaxException failure) {
      throw new CommandRefused(
          "No answer from "
              + url
              + " ("
              + failure
              + "). Check that the JVM is running and not paused;"
              + " the list command shows the URLs on this machine.");
    }
  }

  private static HttpRequester requester() {
    return RequesterBootstrap.bootstrap()
        .setSocketConfig(
            SocketConfig.custom().setSoTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS).build())
        .setSslSetupHandler((SSLParameters tls) -> tls.setEndpointIdentificationAlgorithm("HTTPS"))
        .create();
  }

  /** An agent that listens on every address is reached on loopback. */
  private static String reachable(String authority) {
    return authority.replaceFirst("^(0\\.0\\.0\\.0|\\[[0:]+])(?=:|$)", "127.0.0.1");
  }

  private Fields read(ClassicHttpResponse response) throws IOException {
    byte[] bytes =
        response.getEntity() == null
            ? new byte[0]
            : EntityUtils.toByteArray(response.getEntity(), MAX_ANSWER_BYTES);
    String foreign =
        url
            + " answered with status "
            + response.getCode()
            + ", but not as a Poolscope agent does. Check the port.";
    Fields document;
    try {
      document = Json.read(new ByteArrayInputStream(bytes));
    } catch (IllegalArgumentException notJson) {
      throw new CommandRefused(foreign);
    }
    if (response.getCode() / 100 != 2) {
      String error = document.text("error");
      throw new CommandRefused(error == null ? foreign : error);
    }
    if (document.count("schema") > Documents.SCHEMA) {
      throw new CommandRefused(
          "The agent at " + url + " is newer than this tool. Use the agent's own jar.");
    }
    return document;
  }

  /** Like {@link #get}, for a route whose answer must have this field to be an agent's. */
  Fields get(String path, String field) {
    Fields document = get(path);
    if (!document.containsKey(field)) {
      throw new CommandRefused(
          url + " answered, but not as a Poolscope agent does. Check the port.");
    }
    return document;
  }
}
