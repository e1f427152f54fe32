package io.poolscope.it.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Answers as the sources of Nacos 2.2, Nacos 3.1 without its old API, and Apollo's Config Service
 * do: their paths, logins, signatures and refusals.
 */
final class ConfigCentreMock implements AutoCloseable {
  static final String PASSWORD = "p&ss w%rd";
  static final String SECRET = "5ecretOfTheKey";

  final AtomicInteger logins = new AtomicInteger();

  volatile String document = "{}";
  volatile boolean isDown;

  private final boolean isNacos3;
  private final HttpServer server;
  private volatile String token = "first";

  ConfigCentreMock(boolean isNacos3) throws IOException {
    this.isNacos3 = isNacos3;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {

            String answer = isDown ? "503 down" : answer(exchange);
            exchange.sendResponseHeaders(Integer.parseInt(answer.substring(0, 3)), 0);
            exchange.getResponseBody().write(answer.substring(4).getBytes(UTF_8));
          }
        });
    server.start();
  }

  String url(String scheme, String rest) {
    return scheme + "://127.0.0.1:" + server.getAddress().getPort() + rest;
  }

  void forgetTokens() {
    token = "second";
  }

  private String answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getRawPath();
    if (path.startsWith("/configs/")) {
      return apollo(path, exchange.getRequestHeaders());
    }
    if (path.equals(isNacos3 ? "/nacos/v3/auth/user/login" : "/nacos/v1/auth/users/login")) {
      logins.incrementAndGet();
      boolean isRight =
          exchange
                  .getRequestHeaders()
                  .getFirst("Content-Type")
                  .equals("application/x-www-form-urlencoded")
              && Loopback.parameters(new String(exchange.getRequestBody().readAllBytes(), UTF_8))
                  .equals(Map.of("username", "shop", "password", PASSWORD));
      return isRight
          ? "200 {\"accessToken\":\"" + token + "\",\"tokenTtl\":18000}"
          : "403 user not found!";
    }
    if (path.equals(isNacos3 ? "/nacos/v3/client/cs/config" : "/nacos/v1/cs/configs")) {
      return nacos(
          Loopback.parameters(exchange.getRequestURI().getRawQuery()),
          exchange.getRequestHeaders());
    }
    return isNacos3 && path.startsWith("/nacos/v1/") ? "410 deprecated" : "404 no such path";
  }

  private String nacos(Map<String, String> query, Headers headers) {
    boolean isSigned =
        "ak".equals(headers.getFirst("Spas-AccessKey"))
            && signed("prod+POOLS+" + headers.getFirst("Timestamp"))
                .equals(headers.getFirst("Spas-Signature"));
    if (!isSigned && !("Bearer " + token).equals(headers.getFirst("Authorization"))) {
      return "403 token invalid!";
    }
    if (!isNacos3) {
      return query.equals(Map.of("dataId", "shop.yaml", "group", "POOLS", "tenant", "prod"))
          ? "200 " + document
          : "404 config data not exist";
    }
    return query.equals(Map.of("dataId", "shop.yaml", "groupName", "POOLS", "namespaceId", "prod"))
        ? "200 {\"code\":0,\"data\":{\"content\":" + new TextNode(document) + "}}"
        : "200 {\"code\":20004,\"message\":\"resource not found\",\"data\":null}";
  }

  private String apollo(String path, Headers headers) {
    String time = headers.getFirst("Timestamp");
    if (time == null
        || Math.abs(System.currentTimeMillis() - Long.parseLong(time)) > 60_000
        || !("Apollo shop:" + signed(time + "\n" + path))
            .equals(headers.getFirst("Authorization"))) {
      return "401 Unauthorized";
    }
    return switch (path) {
      case "/configs/shop/default/pools.yaml" ->
          "200 {\"configurations\":{\"content\":" + new TextNode(document) + "}}";
      case "/configs/shop/default/application" -> "200 {\"configurations\":{\"timeout\":\"100\"}}";
      default -> "404 Could not load configurations";
    };
  }

  private static String signed(String text) {
    return Base64.getEncoder().encodeToString(Loopback.hmac("HmacSHA1", SECRET, text));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
