package io.poolscope.it.control;

import static io.poolscope.it.control.Patches.assertRefused;
import static io.poolscope.it.control.Patches.changesOf;
import static io.poolscope.it.control.Patches.send;
import static io.poolscope.it.control.Patches.tunable;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import demo.control.Line;
import demo.control.Tunable;
import io.poolscope.it.harness.AnotherUser;
import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Exit;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.OnBuildJdk;
import io.poolscope.it.harness.Project;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A request that may not, or makes no sense, gets its status and changes nothing. */
class WhoMayIT {
  private static final String BODY = "{\"max\":9}";

  @OnBuildJdk
  void refusesStrangersAndNonsense(Jvm jvm) throws IOException {
    Host host = jvm.launch().shared();
    Case pool = tunable(host, "guarded", 2, Line.LINKED);
    String path = "/pools/guarded";
    String bearer = "Bearer " + host.token();

    assertRefused(host.request("PATCH", path, BODY), 401, "needs a token");
    assertRefused(host.request("POST", "/changes/1/revert", ""), 401, "needs a token");
    assertRefused(host.request("PATCH", path, BODY, "Authorization", bearer + "0"), 401, "wrong");
    assertRefused(
        host.request("PATCH", path, BODY, "Authorization", bearer, "Origin", "http://page.example"),
        403,
        "page.example");
    assertRefused(host.request("GET", "/changes", "", "Origin", "null"), 403, "may not");
    assertThat(patchWithHost(host, path, "page.example")).contains(" 403 ", "not this machine");
    assertRefused(host.requestWithToken("PATCH", path, "{\"max\":"), 400, "no JSON");
    assertRefused(send(host, "guarded", "'reason':'" + "x".repeat(65_536) + "'"), 413, "64 KB");
    assertRefused(send(host, "nobody", "'max':9"), 404, "guarded");
    assertRefused(host.requestWithToken("POST", "/changes/99/revert", ""), 404, "no change 99");
    assertRefused(host.requestWithToken("POST", "/changes/x/revert", ""), 404, "is a number");
    Map.ofEntries(
            Map.entry("", "No setting"),
            Map.entry("'max':9,'cores':4", "Unknown field \"cores\""),
            Map.entry("'max':9,'max':8", "no JSON"),
            Map.entry("'max':'9'", "whole number"),
            Map.entry("'max':9.5", "whole number"),
            Map.entry("'max':4294967305", "whole number"),
            Map.entry("'max':536870912", "1 to 32767"),
            Map.entry("'core':-1", "0 to 32767"),
            Map.entry("'queueCapacity':0", "-1 for no bound"),
            Map.entry("'keepAliveMillis':-5", "a year"),
            Map.entry("'rejection':'java.lang.Object'", "caller-runs"),
            Map.entry("'max':9,'dryRun':'yes'", "true or false"),
            Map.entry("'max':9,'forSeconds':0", "time limit"),
            Map.entry("'max':9,'forSeconds':1e300", "time limit"),
            Map.entry("'max':9,'reason':'" + "x".repeat(1001) + "'", "1000 characters"))
        .forEach((fields, words) -> assertRefused(send(host, "guarded", fields), 400, words));

    assertThat(pool.call("sizes")).isEqualTo("2/2");
    assertThat(pool.count("room")).isEqualTo(100);
    assertThat(changesOf(host, "guarded")).isEmpty();
  }

  /** The JDK's client will not set this header. */
  private static String patchWithHost(Host host, String path, String name) throws IOException {
    URI url = URI.create(host.url());
    try (Socket socket = new Socket(url.getHost(), url.getPort())) {
      String request =
          "PATCH %s HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s"
              .formatted(path, name, host.token(), BODY.length(), BODY);
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @OnBuildJdk
  void aTokenOfTheFileNamesItsOperator(Jvm jvm) throws IOException {
    Path tokens = Files.writeString(jvm.folder().resolve("tokens"), "on-call:4f1c0a7be2d94e55\n");
    Host host = jvm.launch().option("token-file", tokens).option("auth", "all").start();
    host.create(Tunable.class, "named", 2, Line.LINKED);

    Json change =
        jvm.poolscope(
                "resize", host.url(), "named", "--max=3", "--json", "--token=4f1c0a7be2d94e55")
            .succeeded()
            .json();

    assertThat(change.text("operator")).isEqualTo("on-call");
    assertRefused(host.request("GET", "/changes", ""), 401, "needs a token");
  }

  @OnBuildJdk
  void anotherUserCannotReadTheToken(Jvm jvm) throws IOException {
    Path jar = Files.copy(Project.JAR, jvm.folder().resolve("poolscope.jar"));
    AnotherUser.admit(jvm);
    Host host = jvm.launch().shared();
    Case pool = tunable(host, "private", 2, Line.LINKED);
    List<Object> tool = AnotherUser.java(jvm, "-XX:-UsePerfData", "-jar", jar);
    Path file;
    try (Stream<Path> folders = Files.list(Path.of("/tmp"))) {
      String prefix = "/tmp/poolscope-" + host.pid() + "-";
      file =
          folders
              .filter(folder -> folder.toString().startsWith(prefix))
              .map(folder -> folder.resolve("agent"))
              .findFirst()
              .orElseThrow();
    }
    assertThat(Files.readString(file)).contains(host.token());

    Exit read = jvm.run(AnotherUser.command("cat", file));
    Exit token = jvm.run(with(tool, "token", host.pid()));
    Exit resize = jvm.run(with(tool, "resize", host.pid(), "private", "--max=9"));

    assertThat(read.status()).isNotZero();
    assertThat(List.of(token.status(), resize.status())).containsOnly(3);
    assertThat(List.of(read, token, resize).toString()).doesNotContain(host.token());
    assertThat(pool.call("sizes")).isEqualTo("2/2");
  }

  private static List<Object> with(List<Object> command, Object... more) {
    return Stream.concat(command.stream(), Stream.of(more)).toList();
  }
}
