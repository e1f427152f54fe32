package demo.libraries;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import demo.Pools;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;

/** An HTTP service on loopback. */
final class SlowHttp {
  private SlowHttp() {}

  /** Returns its URL. The function gives the delay for a path. */
  static String start(ToIntFunction<String> millis, String body) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    ScheduledExecutorService answers = Pools.scheduled("answers", 1);
    server.createContext(
        "/",
        exchange ->
            answers.schedule(
                () -> answer(exchange, body),
                millis.applyAsInt(exchange.getRequestURI().getPath()),
                TimeUnit.MILLISECONDS));
    server.start();
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private static boolean answer(HttpExchange exchange, String body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(200, body.length());
      exchange.getResponseBody().write(body.getBytes(StandardCharsets.UTF_8));
      return true;
    }
  }
}
