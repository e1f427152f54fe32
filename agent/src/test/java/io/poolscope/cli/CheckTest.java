package io.poolscope.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.output.json.Json;
import io.poolscope.output.json.RawJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

/** The check of a build, on made-up reports. */
class CheckTest {
  private static final String SEND = "shop.Mail.lambda$send$0(Mail.java:12)";
  private static final String KNOWN =
      "swallowed-exception Mail.send java.io.IOException in shop.Mail.send";

  @TempDir Path folder;
  private String out = "";
  private String err = "";

  private int check(Object... arguments) {
    ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    String[] words =
        Stream.concat(Stream.of("check"), Stream.of(arguments))
            .map(String::valueOf)
            .toArray(String[]::new);
    int status = Tool.run(words, stdout, stderr);
    out = stdout.toString(UTF_8);
    err = stderr.toString(UTF_8);
    return status;
  }

  private static RawJson finding(String rule, String pool, RawJson evidence) {
    return new RawJson()
        .with("id", rule + "/" + pool)
        .with("rule", rule)
        .with("severity", "warning")
        .with("pool", pool)
        .with("summary", "It <failed> & \u001b\uffff.")
        .with("evidence", evidence);
  }

  private static RawJson swallowed(
      String pool, String task, String exception, @Nullable String thrownAt) {
    return finding(
        "swallowed-exception",
        pool,
        new RawJson().with("task", task).with("exception", exception).with("thrownAt", thrownAt));
  }

  private static RawJson send(String pool) {
    return swallowed(pool, "Mail.send", "java.io.IOException", SEND);
  }

  private Path report(String name, RawJson... findings) throws IOException {
    Path file = folder.resolve("reports").resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(
        file,
        Json.bytes(
            new RawJson()
                .with("schema", 1)
                .with("verdict", "warning")
                .with("findings", List.of(findings))
                .with("ignored", 2)
                .with("tooEarly", List.of("It may pass."))));
  }

  private Path baseline() {
    return folder.resolve("baseline.txt");
  }

  @Test
  void theReportsOfAllForksAndModulesAreOneResult() throws IOException {
    report("a/1.json", send("pool-1").with("tests", List.of("A.one")));
    report("b/deep/2.json", send("pool-7").with("tests", List.of("B.two", "A.one")));
    Files.writeString(folder.resolve("package.json"), "{\"name\": \"shop\"}");

    assertThat(check(folder)).isEqualTo(1);

    assertThat(out)
        .containsOnlyOnce("swallowed-exception")
        .containsOnlyOnce("It may pass.")
        .contains("Tests: A.one, B.two", "Failed: 1 finding", "in 2 reports", "4 hidden by ignore");
    check(folder, "--json");
    assertThat(Json.read(new StringReader(out)).objects("findings"))
        .singleElement()
        .satisfies(
            merged ->
                assertThat(merged)
                    .containsEntry("otherPools", List.of("pool-7"))
                    .containsKey("reports"));
  }

  @Test
  void aCheckThatSawNothingCannotPass() throws IOException {
    assertThat(check(folder.resolve("missing"))).isEqualTo(2);
    assertThat(check(folder, "--write-baseline", baseline())).isEqualTo(2);
    assertThat(err).contains("no report in " + folder);
    assertThat(baseline()).doesNotExist();

    report("fine.json");
    assertThat(check(folder)).isZero();
    for (String broken : List.of("", "{\"schema\":1,\"find")) {
      Files.writeString(folder.resolve("cut.json"), broken);
      assertThat(check(folder)).isEqualTo(2);
      assertThat(err).contains("cut.json");
    }
  }

  @Test
  void aBaselineSurvivesEditsAndAnotherOrderButNoNewFault() throws IOException {
    RawJson leak = new RawJson().with("createdBy", "shop.Jobs$1.run(Jobs.java:5)");
    Path report =
        report(
            "1.json",
            send("mail"),
            finding("pool-leak", "pool-2", leak),
            finding("backlog", "pool-3", new RawJson()));
    assertThat(check(report, "--baseline", baseline())).isEqualTo(1);
    assertThat(err).contains("no baseline");
    assertThat(check(report, "--write-baseline", baseline())).isZero();
    assertThat(Files.readAllLines(baseline()).subList(1, 4))
        .containsExactly("backlog pool-N", "pool-leak shop.Jobs$.run", KNOWN);

    report(
        "1.json",
        swallowed(
            "mail~2",
            "Mail.send:40",
            "java.io.IOException",
            "shop.Mail.lambda$send$7(Mail.java:41)"),
        swallowed("other", "shop.Mail.lambda$send$3", "java.io.IOException", null),
        finding("pool-leak", "pool-9", leak.with("createdBy", "shop.Jobs$2.run(Jobs.java:9)")));
    assertThat(check(report, "--baseline", baseline())).as(out).isZero();
    assertThat(out).contains("no longer found:\n  - backlog pool-N\n\n", "3 in the baseline");

    for (RawJson added :
        List.of(
            swallowed("mail", "Mail.send", "java.io.IOError", SEND),
            swallowed(
                "mail", "Mail.send", "java.io.IOException", "shop.Mail.sendAll(Mail.java:12)"),
            swallowed("mail", "Sms.send", "java.io.IOException", SEND))) {
      report("1.json", send("mail"), added);
      assertThat(check(report, "--baseline", baseline())).isEqualTo(1);
      assertThat(out).containsOnlyOnce("WARNING").contains("1 new finding");
    }
  }

  @Test
  void aBaselineAsPeopleSaveItWorksAndKeepsTheirComments() throws IOException {
    Path report = report("1.json", send("mail"));
    String typed = "# Mail is down\r\n\r\n  " + KNOWN.replace(" in ", "\u00a0 in\t") + "  # 订单\r\n";
    for (byte[] saved : List.of(typed.getBytes(UTF_16), ("\ufeff" + typed).getBytes(UTF_8))) {
      Files.write(baseline(), saved);
      assertThat(check(report, "--baseline", baseline())).as(out + err).isZero();
    }

    check(report, "--write-baseline", baseline());
    assertThat(baseline()).content(UTF_8).contains("# Mail is down\n", "# 订单\n").hasLineCount(3);

    Files.writeString(baseline(), KNOWN + "\n<<<<<<< HEAD\n");
    assertThat(check(report, "--write-baseline", baseline())).isEqualTo(2);
    assertThat(err).contains("line 2");
  }

  @Test
  void theXmlHasATestForEachFinding() throws Exception {
    Path report = report("1.json", send("mail"), swallowed("mail", "Sms\"<", "Boom", null));
    Files.writeString(baseline(), KNOWN);
    Path xml = folder.resolve("new/TEST-poolscope.xml");

    assertThat(check(report, "--baseline", baseline(), "--junit-xml", xml)).isEqualTo(1);

    Element suite =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(xml.toFile())
            .getDocumentElement();
    assertThat(Stream.of("tests", "failures", "skipped").map(suite::getAttribute))
        .containsExactly("2", "1", "1");
    Element failure = (Element) suite.getElementsByTagName("failure").item(0);
    assertThat(failure.getAttribute("message")).startsWith("It <failed> & \\u001b");
    assertThat(((Element) failure.getParentNode()).getAttribute("name"))
        .isEqualTo("swallowed-exception Sms\"< Boom");
  }
}
