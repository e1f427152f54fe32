package io.poolscope.output.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.poolscope.model.SmallShop;
import io.poolscope.output.json.RawJson;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpTest {
  private static final String TOKEN = "Authorization: Bearer own";

  private final List<Thread> threads = new CopyOnWriteArrayList<>();
  private final List<Socket> clients = new ArrayList<>();
  private final AtomicInteger changes = new AtomicInteger();
  private volatile AccessChecks access = new AccessChecks(new Tokens("own"), true, false);
  private HttpPort listener;

  @BeforeEach
  void listen() throws IOException {
    List<Route> routes = new ArrayList<>(new ReadRoutes(new SmallShop()).all());
    routes.add(Route.write("POST", "/change", this::change));
    routes.add(
        Route.read("/endless", request -> new Response(200, "text/plain", HttpTest::writeForEver)));
    listener = new HttpPort(InetAddress.getLoopbackAddress(), 0);
    listener.serve(
        () -> new Router(routes, access),
        work -> {
          Thread thread = new Thread(work);
          threads.add(thread);
          return thread;
        });
  }

  private Response change(Request request) {
    RawJson body = request.json();
    changes.incrementAndGet();
    return Response.json(body.with("operator", request.operator));
  }

  private static void writeForEver(OutputStream out) throws IOException {
    byte[] block = new byte[64 * 1024];
    while (true) {
      out.write(block);
    }
  }

  @AfterEach
  void close() throws IOException {
    listener.close();
    for (Socket client : clients) {
      client.close();
    }
    await().until(() -> threads.stream().noneMatch(Thread::isAlive));
  }

  private Socket connect(String sends) throws IOException {
    Socket socket =
        new Socket(InetAddress.getLoopbackAddress(), URI.create(listener.url()).getPort());
    clients.add(socket);
    socket.setSoTimeout(30_000);
    socket.getOutputStream().write(sends.getBytes(UTF_8));
    return socket;
  }

  private String send(String request) throws IOException {
    return new String(connect(request).getInputStream().readAllBytes(), UTF_8);
  }

  /** As HTTP/1.0, whose answers come unchunked. */
  private String get(String path, String... headers) throws IOException {
    return send("GET " + path + " HTTP/1.0\r\n" + String.join("\r\n", headers) + "\r\n\r\n");
  }

  private String post(String body, String header) throws IOException {
    return send(
        "POST /change HTTP/1.0\r\n"
            + header
            + "\r\nContent-Length: "
            + body.length()
            + "\r\n\r\n"
            + body);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /                         | 200 | collect-worker  8/16
          /health                   | 200 | {"status":"ok"}
          /stats                    | 200 | {"schema":1,
          /pools/订单               | 200 | "taskTypes"
          /pools/%E8%AE%A2%E5%8D%95 | 200 | "name":"订单"
          /pools/nope               | 404 | The pools are 订单, collect-worker.
          /pools/%zz                | 400 | {"error":
          /findings?all=true        | 200 | "resolved":"2026-01-05T12:00:00Z"
          /findings?all=yes         | 400 | true or false
          /leaks                    | 200 | "caches":[{
          /nope                     | 404 | The routes are
          /change                   | 405 | Allow: POST
          """)
  void answers(String path, int status, String text) throws IOException {
    assertThat(get(path)).startsWith("HTTP/1.1 " + status).contains(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/failures", "/report"})
  void messagesNeedAToken(String path) throws IOException {
    assertThat(get(path))
        .contains("\"message\":null", "Sms.java:12")
        .doesNotContain(SmallShop.SECRET);
    assertThat(get(path, TOKEN)).contains("\"message\":\"" + SmallShop.SECRET);
    assertThat(get(path, TOKEN + "x"))
        .startsWith("HTTP/1.1 401")
        .contains("WWW-Authenticate: Bearer");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"/", "/stats", "/pools/nope", "/findings", "/failures", "/leaks", "/report"})
  void beyondLoopbackAllButHealthNeedAToken(String path) throws IOException {
    access = new AccessChecks(new Tokens("own"), false, true);
    assertThat(get(path, "Host: pod-7:7665")).startsWith("HTTP/1.1 401");
    assertThat(get("/stats", "Host: pod-7:7665", TOKEN)).startsWith("HTTP/1.1 200");
    assertThat(get("/health", "Host: pod-7:7665")).startsWith("HTTP/1.1 200");
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:9000,,200", "[::1]:7665,,200", "127.0.0.1:7665,http://127.0.0.1:7665,200",
    "shop.example,,403", "127.0.0.1.example,,403", "localhost.example:7665,,403",
    "127.0.0.1:7665,http://127.0.0.1:8080,403", "127.0.0.1:7665,null,403"
  })
  void foreignPagesAreRefusedEvenWithAToken(String host, String origin, int status)
      throws IOException {
    assertThat(
            get(
                "/stats",
                TOKEN,
                "Host: " + host,
                origin == null ? "Accept: */*" : "Origin: " + origin))
        .startsWith("HTTP/1.1 " + status);
  }

  @Test
  void aChangeHasAnOperatorFromTheTokenFile(@TempDir Path folder) throws Exception {
    Path file =
        Files.writeString(folder.resolve("tokens"), "\ufeff# on call\r\n\r\n小王: a:b\r\nada:c\r\n");
    access = new AccessChecks(new Tokens("own").plus(file.toString()), true, false);
    assertThat(post("{}", "authorization: bearer a:b")).contains("\"operator\":\"小王\"");
    assertThat(post("{}", TOKEN)).contains("\"operator\":\"local\"");
  }

  @Test
  void aBadTokenFileNamesTheLineAndNoToken(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("tokens"), "ada:c\nsecret\n");
    assertThatThrownBy(() -> new Tokens("own").plus(file.toString()))
        .hasMessage("line 2 is not name:token");
  }

  @Test
  void aBadChangeChangesNothing() throws IOException {
    String large = "{\"a\":\"" + "x".repeat(64 * 1024 - 7) + "\"}";
    assertThat(post("{}", "Accept: */*")).startsWith("HTTP/1.1 401");
    assertThat(post("{", TOKEN)).startsWith("HTTP/1.1 400").contains("no JSON object");
    assertThat(post(large, TOKEN)).startsWith("HTTP/1.1 413");
    assertThat(
            send(
                "POST /change HTTP/1.1\r\nHost: localhost\r\n"
                    + TOKEN
                    + "\r\nTransfer-Encoding: chunked\r\n\r\n"
                    + Integer.toHexString(large.length())
                    + "\r\n"
                    + large
                    + "\r\n0\r\n\r\n"))
        .startsWith("HTTP/1.1 413");
    assertThat(changes).hasValue(0);
    assertThat(post(large.replaceFirst("x", ""), TOKEN)).startsWith("HTTP/1.1 200");
  }

  @Test
  void whatIsNoHttpGetsAnError() throws IOException {
    assertThat(send("hello\r\n\r\n")).startsWith("HTTP/1.1 400").contains("{\"error\":\"Bad HTTP");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "GET /stats HT", "GET /endless HTTP/1.0\r\n\r\n"})
  void stalledClientsKeepNobodyOut(String sends) throws IOException {
    for (int i = 0; i < 4 * HttpPort.MAX_CONNECTIONS; i++) {
      connect(sends);
    }
    assertThat(get("/stats")).startsWith("HTTP/1.1 200").endsWith("\"threadsAgeMillis\":null}}\n");
    await()
        .until(
            () -> threads.stream().filter(Thread::isAlive).count() <= HttpPort.MAX_CONNECTIONS + 1);
  }

  @Test
  void closingFreesThePort() throws IOException {
    connect("");
    int port = URI.create(listener.url()).getPort();
    listener.close();
    try (HttpPort again = new HttpPort(InetAddress.getLoopbackAddress(), port)) {
      assertThat(again.url()).isEqualTo(listener.url());
    }
  }
}
