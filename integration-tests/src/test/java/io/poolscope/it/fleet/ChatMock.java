package io.poolscope.it.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.poolscope.it.harness.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Plays all five services: checks key, signature and size, and refuses as each of them does. */
final class ChatMock implements AutoCloseable {
  static final List<String> TYPES = List.of("webhook", "slack", "dingtalk", "wecom", "feishu");
  static final String KEY = "k3y0fTheBot";
  static final String SECRET = "SECs1gn1ngK3y";

  enum Fault {
    NONE,
    WRONG_CREDENTIAL,
    TOO_FAST
  }

  private final HttpServer server;
  private final Map<String, List<Json>> accepted = new ConcurrentHashMap<>();
  private volatile boolean throttling;

  ChatMock() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    for (String type : TYPES) {
      accepted.put(type, new CopyOnWriteArrayList<>());
      server.createContext("/" + type, exchange -> answer(type, exchange));
    }
    server.start();
  }

  /** The entry of a document's alerts. The key and the secret come from the environment. */
  String entry(String type, String moreKeys) {
    return "  - {type: %s, url: 'http://127.0.0.1:%d/%s?key=${POOLSCOPE_ALERT_KEY}', secret: '${POOLSCOPE_ALERT_SECRET}'%s}\n"
        .formatted(type, server.getAddress().getPort(), type, moreKeys);
  }

  String url(String type) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + type + "?key=" + KEY;
  }

  void throttle(boolean on) {
    throttling = on;
  }

  List<Json> webhookEvents() {
    return accepted.get("webhook").stream().flatMap(body -> body.list("events").stream()).toList();
  }

  /** All that a reader of the channel has seen. */
  String text(String type) {
    return String.join("\n", accepted.get(type).stream().map(body -> text(type, body)).toList());
  }

  private static String text(String type, Json body) {
    return switch (type) {
      case "dingtalk", "wecom" -> body.text(body.text("msgtype") + ".content");
      case "feishu" -> body.text("content." + body.text("msg_type"));
      default -> body.text("text");
    };
  }

  private void answer(String type, HttpExchange exchange) throws IOException {
    try (exchange) {
      String raw = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      Json body = Json.parse(raw);
      int limit = Map.of("wecom", 2048, "slack", 4000).getOrDefault(type, 20_000);
      if (text(type, body).getBytes(UTF_8).length > limit
          || !exchange
              .getRequestHeaders()
              .getFirst("Content-Type")
              .startsWith("application/json")) {
        exchange.sendResponseHeaders(400, -1);
      } else if (!isAuthentic(type, exchange, raw)) {
        reply(type, Fault.WRONG_CREDENTIAL, exchange);
      } else if (throttling) {
        reply(type, Fault.TOO_FAST, exchange);
      } else {
        accepted.get(type).add(body);
        reply(type, Fault.NONE, exchange);
      }
    }
  }

  private static boolean isAuthentic(String type, HttpExchange exchange, String raw) {
    Map<String, String> query = Loopback.parameters(exchange.getRequestURI().getRawQuery());
    Base64.Encoder base64 = Base64.getEncoder();
    return switch (type) {
      case "dingtalk" ->
          isRecent(Long.parseLong(query.get("timestamp")))
              && base64
                  .encodeToString(hmac(SECRET, query.get("timestamp") + "\n" + SECRET))
                  .equals(query.get("sign"));
      case "feishu" -> {
        Json body = Json.parse(raw);
        yield isRecent(Long.parseLong(body.text("timestamp")) * 1000)
            && base64
                .encodeToString(hmac(body.text("timestamp") + "\n" + SECRET, ""))
                .equals(body.text("sign"));
      }
      case "webhook" ->
          ("sha256=" + HexFormat.of().formatHex(hmac(SECRET, raw)))
              .equals(exchange.getRequestHeaders().getFirst("X-Poolscope-Signature"));
      default -> KEY.equals(query.get("key"));
    };
  }

  private static boolean isRecent(long millis) {
    return Math.abs(System.currentTimeMillis() - millis) < 3_600_000;
  }

  private static void reply(String type, Fault fault, HttpExchange exchange) throws IOException {
    // Some errors repeat the request's key, which the agent must not pass on.
    String echo = exchange.getRequestURI().getRawQuery();
    List<String> byFault =
        switch (type) {
          case "dingtalk" ->
              List.of(
                  "200 {'errcode':0,'errmsg':'ok'}",
                  "200 {'errcode':310000,'errmsg':'sign not match'}",
                  "200 {'errcode':130101,'errmsg':'send too fast: " + echo + "'}");
          case "wecom" ->
              List.of(
                  "200 {'errcode':0,'errmsg':'ok'}",
                  "200 {'errcode':93000,'errmsg':'invalid webhook url: " + echo + "'}",
                  "200 {'errcode':45009,'errmsg':'api freq out of limit'}");
          case "feishu" ->
              List.of(
                  "200 {'code':0,'msg':'success','data':{}}",
                  "200 {'code':19021,'msg':'sign match fail'}",
                  "200 {'code':11232,'msg':'frequency limited'}");
          default -> List.of("200 ok", "403 invalid_token", "429 rate_limited");
        };
    String answer =
        switch (fault) {
          case NONE -> byFault.get(0);
          case WRONG_CREDENTIAL -> byFault.get(1);
          case TOO_FAST -> byFault.get(2);
        };
    byte[] body = answer.substring(4).replace('\'', '"').getBytes(UTF_8);
    if (answer.startsWith("429")) {
      exchange.getResponseHeaders().set("Retry-After", "1");
    }
    exchange.sendResponseHeaders(Integer.parseInt(answer.substring(0, 3)), body.length);
    exchange.getResponseBody().write(body);
  }

  private static byte[] hmac(String key, String message) {
    return Loopback.hmac("HmacSHA256", key, message);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
