package io.poolscope.it.stress;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import demo.stress.Exhaustion;
import demo.stress.RandomPlay;
import demo.stress.SmallPool;
import io.poolscope.it.harness.Child;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Ledger;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.Project;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

class MalformedInputIT {
  private final Mangler mangler = new Mangler(2026);

  @OnBuildJdk
  void noRequestBreaksTheServer(Jvm jvm) throws IOException {
    Host host = jvm.launch().start();
    host.create(Exhaustion.class, "target").call("work", 3, 1);
    URI url = URI.create(host.url());
    String head = " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + host.token() + "\r\n";
    String body =
        "{\"core\": 2, \"max\": 4, \"keepAliveMillis\": 500, \"forSeconds\": 60, \"reason\": \"why\"}";
    for (int i = 0; i < 150; i++) {
      String spoiled = mangler.mangle(body);
      for (String request :
          List.of(
              mangler.mangle("GET /stats?history=60" + head + "\r\n"),
              "GET " + mangler.mangle("/pools/target/advice?waitP95Millis=100") + head + "\r\n",
              "POST " + mangler.mangle("/changes/1/revert") + head + "\r\n",
              "PATCH /pools/target"
                  + head
                  + "Content-Type: application/json\r\nContent-Length: "
                  + spoiled.length()
                  + "\r\n\r\n"
                  + spoiled)) {
        assertThat(answerTo(url, request)).as(request).doesNotStartWith("HTTP/1.1 500");
      }
    }
    assertThat(host.get("/health").text("status")).isEqualTo("ok");
    Ledger.allCompleted(3).awaitIn(host, "target");
  }

  @OnBuildJdk
  void aSpoiledReportIsReadOrRefusedWithAReason(Jvm jvm) throws Exception {
    Host host = jvm.launch().start();
    host.create(RandomPlay.class, "played", SmallPool.LINKED, 1).call("play");
    host.awaitAlarm("dropped-future", "played");
    String report = host.text("/report");
    String findingsOnly =
        "{\"schema\": 1, \"agent\": "
            + host.get("/stats").at("agent")
            + ", \"pools\": [], \"findings\": "
            + host.get("/findings").at("findings")
            + "}";
    Path file = jvm.folder().resolve("report.json");
    try (Commands commands = new Commands()) {
      for (int i = 0; i < 200; i++) {
        Files.writeString(file, mangler.mangle(i % 4 == 0 ? report : findingsOnly));
        Exit check = commands.run("check", file.toString());
        assertThat(check.status()).as(check.stderr()).isBetween(0, 2);
        assertThat(check.stderr().contains("report.json"))
            .as(check.stderr())
            .isEqualTo(check.status() == 2);
      }
    }
  }

  @OnBuildJdk
  void theHostRunsWhateverTheOptionsAre(Jvm jvm) {
    for (int i = 0; i < 8; i++) {
      List<String> command =
          new ArrayList<>(List.of(jvm.jdk().home().resolve("bin/java").toString()));
      command.addAll(Jvm.CHEAP);
      command.add(
          "-javaagent:"
              + Project.JAR
              + "=port=off,"
              + mangler.mangle("app=shop,auth=all,sampling=off,log=warn,control=off"));
      command.add("--version");
      assertThat(jvm.run(command).succeeded().stdout()).contains("VM").doesNotContain("poolscope");
    }
  }

  /** Empty if the server only closes the connection. */
  private static String answerTo(URI url, String request) throws IOException {
    try (Socket socket = new Socket(url.getHost(), url.getPort())) {
      socket.setSoTimeout((int) Child.PATIENCE.toMillis());
      try {
        socket.getOutputStream().write(request.getBytes(ISO_8859_1));
        socket.shutdownOutput();
        return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
      } catch (SocketException reset) {
        return "";
      }
    }
  }
}
