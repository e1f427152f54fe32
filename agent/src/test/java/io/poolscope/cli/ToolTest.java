package io.poolscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.model.SmallShop;
import io.poolscope.output.http.AccessChecks;
import io.poolscope.output.http.HttpPort;
import io.poolscope.output.http.ReadRoutes;
import io.poolscope.output.http.Router;
import io.poolscope.output.http.Tokens;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolTest {
  private record Exit(int status, String out, String err) {}

  @TempDir Path folder;
  private HttpPort agent;

  @BeforeEach
  void listen() throws IOException {
    Router router =
        new Router(
            new ReadRoutes(new SmallShop()).all(),
            new AccessChecks(new Tokens("own"), true, false));
    agent = new HttpPort(InetAddress.getLoopbackAddress(), 0);
    agent.serve(() -> router, Thread::new);
  }

  @AfterEach
  void close() throws IOException {
    agent.close();
  }

  private static Exit run(Object... words) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Tool.run(Stream.of(words).map(String::valueOf).toArray(String[]::new), out, err);
    return new Exit(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          stats URL                    | 0 | collect-worker  8/16
          stats URL/ --json            | 0 | {"schema":1,
          stats URL 订单               | 0 | capacity 500
          failures URL --token own     | 0 | card 4111
          leaks URL                    | 0 | shop.User.CURRENT
          top URL                      | 0 | !  collect-worker
          top URL collect-worker       | 0 | 3 failures, 2 swallowed: java.io.IOException
          top URL 订单 --json          | 0 | "failures":[]}
          stats URL nope               | 3 | The pools are
          stats URL --token stale      | 3 | The token is wrong
          token 999999999              | 3 | There is no process 999999999
          stats                        | 2 | Missing required parameter
          stats shop                   | 2 | neither a pid nor a URL
          stat URL                     | 2 | Did you mean
          report URL -o x.txt          | 2 | must end in .json
          check absent.json            | 2 | There is no file absent.json
          check x --fail-on bad        | 2 | --fail-on
          """)
  void tellsWhatHappened(String command, int status, String text) {
    Exit exit = run((Object[]) command.replace("URL", agent.url()).split(" ", -1));
    assertThat(exit.status).as(exit.err).isEqualTo(status);
    assertThat(status == 0 ? exit.out : exit.err).contains(text);
    assertThat(status == 0 ? exit.err : exit.out).isEmpty();
  }

  @Test
  void aClosedPortIsUnreachable() throws IOException {
    agent.close();
    Exit exit = run("stats", agent.url());
    assertThat(exit.status).isEqualTo(3);
    assertThat(exit.err).contains("No answer from " + agent.url());
  }

  @Test
  void aSavedReportFailsABuildOnlyOnFindingsThatHold() {
    Path report = folder.resolve("report.json");
    assertThat(run("report", agent.url(), "-o", report, "--token", "own").status).isZero();
    assertThat(folder.toFile().list()).containsExactly("report.json");

    Exit byDefault = run("check", report);
    assertThat(byDefault.status).isEqualTo(1);
    assertThat(byDefault.out)
        .contains("WARNING backlog in collect-worker")
        .doesNotContain("rejecting");
    assertThat(run("check", report, "--fail-on", "critical").status).isZero();
    assertThat(run("check", report, report, "--json").out)
        .startsWith("{\"findings\":[{\"id\":\"backlog/");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"schema":1,"findings":[     | Cannot read
          {"schema":1,"pools":[]}      | no Poolscope report
          {"schema":2,"findings":[]}   | newer agent
          """)
  void whatIsNoReportNeverPassesTheCheck(String content, String cause) throws IOException {
    Exit exit = run("check", Files.writeString(folder.resolve("x.json"), content));
    assertThat(exit.status).isEqualTo(2);
    assertThat(exit.err).contains(cause);
  }

  @Test
  void jsonKeepsTheFieldsOfANewerAgent() throws IOException {
    String finding = "{\"new\":[1.5,null],\"severity\":\"fatal\",\"cause\":null";
    Path report =
        Files.writeString(
            folder.resolve("x.json"), "{\"schema\":1,\"findings\":[" + finding + "}]}");

    Exit exit = run("check", report, "--json");

    assertThat(exit.status).isEqualTo(1);
    assertThat(exit.out).startsWith("{\"findings\":[" + finding + ",\"report\":");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aProcessThatIsNoJvmIsLeftAlone() throws IOException {
    Process cat = new ProcessBuilder("cat").start();
    try {
      Exit exit = run("attach", cat.pid());
      assertThat(exit.status).isEqualTo(3);
      assertThat(exit.err).contains("is no JVM");
      assertThat(run("attach", cat.pid(), "prot=0").status).isEqualTo(2);
      assertThat(cat.isAlive()).isTrue();
    } finally {
      cat.destroy();
    }
  }

  @Test
  void everyCommandsHelpEndsInExamples() {
    List<String> commands =
        Pattern.compile("(?m)^  ([a-z-]+)  +[A-Z]")
            .matcher(run("--help").out)
            .results()
            .map(found -> found.group(1))
            .filter(name -> !name.equals("help"))
            .toList();
    assertThat(commands)
        .contains("attach", "stats")
        .allSatisfy(
            name ->
                assertThat(run(name, "--help").out).containsPattern("Examples:\\R(  .*\\R)+\\z"));
  }

  @ParameterizedTest
  @CsvSource({
    "java -Xmx1g -cp a:b shop.Main --password x, shop.Main",
    "java @flags -jar /srv/shop.jar -Xrs, shop.jar",
    "/opt/idea/bin/idea, idea",
    "java -cp, java"
  })
  void theProgramIsNamedWithoutItsArguments(String command, String program) {
    JavaCommandLine line = new JavaCommandLine(List.of(command.split(" ", -1)));
    assertThat(line.program).isEqualTo(program);
    assertThat(line.flags).doesNotContain("-Xrs");
  }
}
