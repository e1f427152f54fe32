package demo.shop;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClient;

/** Plays the payment provider and the mail relay, on a loopback port of its own. */
@Component
class Downstream implements AutoCloseable {
  private final ExecutorService threads =
      Executors.newCachedThreadPool(new CustomizableThreadFactory("downstream-"));
  private final HttpServer server;

  Downstream(Faults faults) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/payments", call -> answerAfter(faults.isOn(Fault.SLOW_DOWNSTREAM) ? 500 : 5, call));
    server.createContext("/mail", call -> answerAfter(150, call));
    server.setExecutor(threads);
    server.start();
  }

  /** A client that blocks in a socket read on the caller's thread. */
  RestClient client() {
    return RestClient.builder()
        .requestFactory(new SimpleClientHttpRequestFactory())
        .baseUrl("http://127.0.0.1:" + server.getAddress().getPort())
        .build();
  }

  /** Lets calls that are under way finish, so that the shop ends without errors in its log. */
  @Override
  public void close() {
    server.stop(1);
    threads.shutdown();
  }

  private static void answerAfter(long millis, HttpExchange call) throws IOException {
    try (call) {
      call.getRequestBody().readAllBytes();
      Thread.sleep(millis);
      call.sendResponseHeaders(HttpURLConnection.HTTP_NO_CONTENT, -1);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
