package demo.doctor;

import com.sun.net.httpserver.HttpServer;
import demo.Pools;
import demo.Traffic;
import demo.Waits;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;

/** An HTTP service that takes 300 ms to answer, and the clients that wait for it. */
public final class SlowService {
  private final URI address;

  public SlowService() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(Executors.newCachedThreadPool(Pools.threads("service")));
    server.createContext(
        "/",
        exchange -> {
          Waits.sleep(300);
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    server.start();
    address = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
  }

  private static void load(String name, int threads, Callable<Object> call) {
    ExecutorService pool = Pools.fixed(name, threads);
    Traffic.every(50, () -> pool.submit(call));
  }

  public void urlConnection(String name) {
    load(
        name,
        2,
        () -> {
          try (InputStream answer = address.toURL().openStream()) {
            return answer.read();
          }
        });
  }

  /** By reflection, since these programs are built for Java 8. */
  public void jdkHttpClient(String name) throws ReflectiveOperationException {
    Class<?> clientType = Class.forName("java.net.http.HttpClient");
    Class<?> requestType = Class.forName("java.net.http.HttpRequest");
    Class<?> handlerType = Class.forName("java.net.http.HttpResponse$BodyHandler");
    Object client = clientType.getMethod("newHttpClient").invoke(null);
    Object builder = requestType.getMethod("newBuilder", URI.class).invoke(null, address);
    Object request =
        Class.forName(requestType.getName() + "$Builder").getMethod("build").invoke(builder);
    Object handler =
        Class.forName(handlerType.getName() + "s").getMethod("discarding").invoke(null);
    load(
        name,
        2,
        () ->
            clientType
                .getMethod("send", requestType, handlerType)
                .invoke(client, request, handler));
  }

  public void apache5(String name, int threads, int connections) {
    CloseableHttpClient client =
        HttpClients.custom()
            .setConnectionManager(
                PoolingHttpClientConnectionManagerBuilder.create()
                    .setMaxConnPerRoute(connections)
                    .build())
            .build();
    load(name, threads, () -> client.execute(new HttpGet(address), answer -> answer.getCode()));
  }

  public void apache4(String name, int threads, int connections) {
    org.apache.http.client.HttpClient client =
        org.apache.http.impl.client.HttpClients.custom().setMaxConnPerRoute(connections).build();
    load(
        name,
        threads,
        () ->
            client.execute(
                new org.apache.http.client.methods.HttpGet(address),
                answer -> answer.getStatusLine()));
  }
}
