package io.poolscope.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class HttpClientTest {
  private static final String OK = "HTTP/1.1 200 OK\r\n";

  private final List<String> received = new CopyOnWriteArrayList<>();
  private volatile int pauseMillis;

  @Test
  void sendsTheUrlsUserAndFollowsNoRedirect() throws IOException {
    Reply reply = call(30, "HTTP/1.1 302 Found\r\nLocation: /b\r\nContent-Length: 0\r\n\r\n", "");
    assertThat(reply.describeStatus()).isEqualTo("HTTP 302, a redirect, which is not followed");
    assertThat(received)
        .contains("GET /hook/t0ps3cret?raw HTTP/1.1", "Authorization: Basic bWU6cEBzcw==", "A: b");
  }

  @Test
  void stopsReadingAnEndlessBodyJustPastTheLimit() throws IOException {
    assertThat(call(30, OK + "Transfer-Encoding: chunked\r\n\r\n", "3\r\nabc\r\n").body)
        .hasSize(101);
  }

  @Test
  void aServerThatNeverFinishesRunsIntoTheDeadline() {
    assertThatThrownBy(() -> call(1, "", "HTTP/1.1 100 Continue\r\n\r\n"))
        .hasMessage("no answer within 1 s");
  }

  @Test
  void aCommandWaitsPastItsLimitWhileTheAnswerKeepsComing() throws IOException {
    pauseMillis = 100;
    HttpClient command = HttpClient.forCommand(Duration.ofSeconds(2), 100);
    assertThat(call(command, OK + "Content-Length: 25\r\n\r\n", "x").body).hasSize(25);
  }

  @Test
  void aCommandGivesUpOnASilentServer() {
    pauseMillis = 5000;
    HttpClient command = HttpClient.forCommand(Duration.ofSeconds(1), 100);
    assertThatThrownBy(() -> call(command, "", "x")).hasMessage("no answer within 1 s");
  }

  @Test
  void aBodyThatIsCutShortIsAFailure() {
    assertThatThrownBy(() -> call(30, OK + "Content-Length: 20\r\n\r\npools: []", ""))
        .hasMessageContaining("Premature end");
  }

  @Test
  void whatAServerEchoesIsNotRepeated() {
    assertThatThrownBy(() -> call(30, OK + "t0ps3cret and a token\r\n\r\n", ""))
        .hasMessage("the answer is not HTTP");
  }

  private Reply call(int seconds, String answer, String forEver) throws IOException {
    return call(new HttpClient(Duration.ofSeconds(seconds), 100, false), answer, forEver);
  }

  private Reply call(HttpClient caller, String answer, String forEver) throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        caller) {
      new Thread(() -> answer(server, answer, forEver)).start();
      String url = "http://me:p%40ss@127.0.0.1:" + server.getLocalPort() + "/hook/t0ps3cret?raw";
      return caller.call(Endpoint.parse(url), Map.of("A", "b"), null);
    }
  }

  private void answer(ServerSocket server, String answer, String forEver) {
    try (Socket client = server.accept()) {
      BufferedReader in = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
      in.lines().takeWhile(line -> !line.isEmpty()).forEach(received::add);
      client.getOutputStream().write(answer.getBytes(UTF_8));
      while (!forEver.isEmpty()) {
        Thread.sleep(pauseMillis);
        client.getOutputStream().write(forEver.getBytes(UTF_8));
      }
    } catch (IOException | InterruptedException ignored) {
      // The caller has hung up.
    }
  }
}
