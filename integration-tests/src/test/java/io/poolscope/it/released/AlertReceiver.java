package io.poolscope.it.released;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.poolscope.it.harness.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Accepts alerts of any type on any path, and keeps them. */
final class AlertReceiver implements AutoCloseable {
  record Request(URI url, @Nullable String signature, String body) {
    Json json() {
      return Json.parse(body);
    }
  }

  private final HttpServer server;
  private final List<Request> requests = new CopyOnWriteArrayList<>();

  AlertReceiver() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::accept);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  List<Request> requests(String path) {
    return requests.stream().filter(request -> request.url().getPath().equals(path)).toList();
  }

  /** What a webhook was told. */
  List<Json> events(String path) {
    return requests(path).stream()
        .flatMap(request -> request.json().list("events").stream())
        .toList();
  }

  private void accept(HttpExchange exchange) throws IOException {
    try (exchange) {
      requests.add(
          new Request(
              exchange.getRequestURI(),
              exchange.getRequestHeaders().getFirst("X-Poolscope-Signature"),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
      exchange.sendResponseHeaders(200, 0);
      exchange.getResponseBody().write("{\"errcode\": 0, \"code\": 0}".getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
