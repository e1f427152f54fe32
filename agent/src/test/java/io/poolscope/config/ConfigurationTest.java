package io.poolscope.config;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.poolscope.model.RuleName;
import io.poolscope.model.Settings;
import io.poolscope.model.Severity;
import io.poolscope.model.Thresholds;
import io.poolscope.model.TuningGoal;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {
  private static final String TOKEN = "t0ps3cret";
  static final Map<String, String> ENVIRONMENT =
      Map.of(
          "POOLSCOPE_ALERT_URL", "https://chat.example/send?access_token=" + TOKEN + "\n",
          "POOLSCOPE_ALERT_SECRET", TOKEN,
          "DB_PASSWORD", TOKEN);

  /** The first example of a page of the manual. */
  static String example(String page) throws IOException {
    return Files.readString(Path.of("../docs", page)).split("```(yaml\n)?", -1)[1];
  }

  private static Configuration parse(String text) throws BadConfiguration {
    return Configuration.parse(text.getBytes(UTF_8), ENVIRONMENT);
  }

  @Test
  void readsTheManualsExample() throws Exception {
    Configuration read = parse(example("configuration.md"));
    assertThat(read.pools.apply("order-eu").settings)
        .isEqualTo(new Settings(16, 32, 2000, null, null, null));
    assertThat(read.pools.apply("mail").settings).isEqualTo(Settings.NONE);
    assertThat(read.rules.thresholds("order-eu"))
        .usingRecursiveComparison()
        .isEqualTo(new Thresholds(0.8, 500, 200L, 5000L));
    assertThat(read.names.pool("OrderService.init")).isEqualTo("orders");
    assertThat(read.names.task("SmsSender.retry")).isEqualTo("send-sms");
    assertThat(read.rules.ignores(RuleName.THREADLOCAL_LEAK, List.of("com.acme.BufferCache.A")))
        .isTrue();
    Channel channel = read.channels.get(0);
    assertThat(channel.secret).isEqualTo(TOKEN);
    assertThat(channel.minSeverity).isEqualTo(Severity.WARNING);
    assertThat(channel + " " + channel.url)
        .isEqualTo("the dingtalk channel on line 14 https://chat.example");
  }

  @Test
  void forEachKeyTheLastMatchingEntryWins() throws Exception {
    Configuration read =
        parse(
            """
            pools:
              - &base {match: "*", core: 2, max: 8, force: true, keep-alive: 1.5s}
              - {match: "mail-?", core: 4, queue-capacity: unbounded, rejection: Caller-Runs}
              - {<<: *base, match: sms, max: 3, force: false}
            """);
    assertThat(read.pools.apply("mail-1").settings)
        .isEqualTo(new Settings(4, 8, -1, 1500L, null, "caller-runs"));
    assertThat(read.pools.apply("mail-1").force).isTrue();
    assertThat(read.pools.apply("sms").settings.max).isEqualTo(3);
    assertThat(read.pools.apply("sms").force).isFalse();
  }

  @Test
  void theLastEntryThatSizesAPoolSaysWhetherItIsTuned() throws Exception {
    Configuration read =
        parse(
            """
            pools:
              - {match: "*", core: 2, max: 8, queue-capacity: 50}
              - {match: "mail*", tune: {min-threads: 4, max-threads: 64, wait-p95: 1s}}
              - {match: mail-bulk, max: 3}
            """);
    assertThat(read.pools.apply("mail").tune).isEqualTo(new TuningGoal(4, 64, 1000.0, false));
    assertThat(read.pools.apply("mail").settings)
        .isEqualTo(new Settings(null, null, 50, null, null, null));
    assertThat(read.pools.apply("mail-bulk").tune).isNull();
    assertThatThrownBy(() -> parse("pools: [{match: a, max: 8, tune: {max-threads: 9}}]"))
        .hasMessageContaining("beside core or max");
    assertThatThrownBy(() -> parse("pools: [{match: a, tune: {min-threads: 10, max-threads: 9}}]"))
        .hasMessageContaining("not 10");
  }

  @Test
  void everyEntryMayUseAnAlias() throws Exception {
    String others = "- {<<: *base, match: sms}\n".repeat(Section.MAX_ENTRIES - 1);
    Configuration read = parse("pools:\n- &base {match: mail, core: 2}\n" + others);
    assertThat(read.pools.apply("sms").settings.core).isEqualTo(2);
  }

  @Test
  void readsAFileAsEditorsSaveIt() throws Exception {
    String text = "# 订单线程池 🧵\r\npools:\r\n  - match: a  # 高峰期\r\n    core: 3\r\n";
    for (byte[] bytes :
        List.of(
            text.getBytes(UTF_8),
            text.replace(' ', '\u00a0').getBytes(UTF_8),
            ("\ufeff" + text).getBytes(UTF_8),
            "\ufeffpools:\n- {match: a, core: 3}".getBytes(UTF_8),
            ("\ufeff" + text).getBytes(UTF_16LE),
            text.getBytes(Charset.forName("GBK")))) {
      assertThat(Configuration.parse(bytes, Map.of()).pools.apply("a").settings.core).isEqualTo(3);
    }
    byte[] gbkName = "names: {pools: {a: 订单}}".getBytes(Charset.forName("GBK"));
    assertThatThrownBy(() -> Configuration.parse(gbkName, Map.of()))
        .hasMessage("line 1: this text is not UTF-8; save the file as UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          pools:;- match: a;  core: many | line 3: core takes a whole number from 0, not "many"
          pools:;- match: a;  core: 010 | line 3: core takes a whole number
          pools:;- match: a;  max: 99999999999 | line 3: max takes a whole number from 1
          pools:;- match: a;  core: | line 3: core takes a whole number from 0, and has no value
          pools:;- match: a;  cores: 2 | line 3: unknown key "cores"
          pools:;- match: a;  core: 2;  core: 3 | line 4: this key is on line 3 already
          pools:;- {match: a, core: 9, max: 2} | line 2: core 9 is above max 2
          pools:;- match: a | line 2: this entry sets nothing
          pools:;- core: 2 | line 2: this entry lacks match
          pools:;- match: "ord | line 2: this is not YAML
          pools:;- match: *-worker | line 2: this alias has no anchor
          pools: &a;- {match: a, core: 1};- *a | line 3: this alias has no anchor
          pools:;\t- match: a | line 2: this is not YAML
          pools:;- {<<: a, match: a} | line 2: << takes the alias of a mapping
          pools:;- {[a]: b} | line 2: a key must be text
          pools:;  match: a | line 1: pools takes a list
          pools:;- {match: a, thresholds: {activity: 80}} | line 2: activity takes a share
          pools:;- {match: a, thresholds: {run-time: 5}} | line 2: run-time takes a time with its unit
          pools: [];---;pools: [] | line 3: a second document
          names: {pools: {a: "~other"}} | line 1: a name here has
          ignore: [{rule: backlogs, match: a}] | line 1: rule takes one of deadlock
          ;# nothing yet | it is empty
          <html>Sign in</html> | line 1: the document takes the keys pools
          alerts:;- type: slack;  url: http://a/${DB_PASSWORD} | line 3: url may use only variables
          alerts:;- type: slack;  url: ${POOLSCOPE_ALERT_X} | line 3: url needs the environment variable POOLSCOPE_ALERT_X
          alerts:;- type: slack;  url: ftp://a/t0ps3cret | line 3: url takes a URL
          alerts:;- type: slack;  url: "http://a/t0ps3cret | line 3: this is not YAML
          alerts:;- {type: slack, url:http://a/t0ps3cret} | line 2: unknown key;
          """)
  void aMistakeIsNamedWithItsLineAndNoSecret(String lines, String message) {
    assertThatThrownBy(() -> parse(lines.replace(';', '\n')))
        .isInstanceOf(BadConfiguration.class)
        .hasMessageStartingWith(message)
        .hasMessageNotContaining(TOKEN);
  }

  @Test
  void aDocumentThatWouldFillTheHeapOrTheStackIsRefused() throws Exception {
    StringBuilder laughs = new StringBuilder("a0: &a0 [x, x, x]\n");
    for (int i = 1; i < 40; i++) {
      laughs.append("a%d: &a%d [*a%d, *a%d, *a%d]\n".formatted(i, i, i - 1, i - 1, i - 1));
    }
    assertThatThrownBy(() -> parse(laughs.toString()))
        .hasMessageStartingWith("line 10: with its aliases expanded");
    assertThatThrownBy(() -> parse("pools: &a [*a]")).hasMessageContaining("no anchor");
    assertThatThrownBy(() -> parse("[".repeat(500_000))).hasMessageContaining("nested");
    assertThatThrownBy(() -> parse("[" + "a,".repeat(500_000))).hasMessageContaining("values");
    String full = "{} #" + "x".repeat(Configuration.MAX_BYTES - 4);
    assertThat(parse(full).channels).isEmpty();
    assertThatThrownBy(() -> parse(full + "x")).hasMessageContaining("1 MB");
  }

  @Test
  void aDamagedDocumentIsReadOrRefusedAndNothingElse() throws IOException {
    String good = example("configuration.md");
    String marks = "\"'\\{}[]:,-*&!|>%@?#\n\t \0xuU9";
    Random random = new Random(1);
    int refused = 0;
    for (int i = 0; i < 1000; i++) {
      StringBuilder text = new StringBuilder(i < good.length() ? good.substring(0, i + 1) : good);
      for (int edits = random.nextInt(4); edits > 0; edits--) {
        text.insert(random.nextInt(text.length()), marks.charAt(random.nextInt(marks.length())));
      }
      try {
        parse(text.toString());
      } catch (BadConfiguration bad) {
        assertThat(bad).hasMessageNotContaining(TOKEN);
        refused++;
      }
    }
    assertThat(refused).isBetween(300, 990);
  }
}
