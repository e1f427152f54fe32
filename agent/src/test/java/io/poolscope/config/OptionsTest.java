package io.poolscope.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest {
  private static Options parse(
      String agent, Map<String, String> properties, Map<String, String> environment) {
    Properties system = new Properties();
    system.putAll(properties);
    return Options.parse(agent, system, environment);
  }

  @Test
  void theAgentStringWinsThenThePropertyThenTheEnvironment() {
    Options options =
        parse(
            "port=1",
            Map.of("poolscope.port", "2", "poolscope.token-file", "property"),
            Map.of(
                "POOLSCOPE_PORT",
                "3",
                "POOLSCOPE_TOKEN_FILE",
                "variable",
                "POOLSCOPE_AUDIT_FILE",
                "audit"));
    assertThat(options.get(Option.PORT)).isEqualTo("1");
    assertThat(options.get(Option.TOKEN_FILE)).isEqualTo("property");
    assertThat(options.get(Option.AUDIT_FILE)).isEqualTo("audit");
    assertThat(options.get(Option.HOST)).isEqualTo("127.0.0.1");
    assertThat(options.problems()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "port=off",
        "port=65535",
        " port = 0 ,",
        "host=::1",
        "host=[::]",
        "metrics-address=[::1]:9465",
        "report=out/%p.HTML",
        "config=https://centre/kv?raw=true",
        "config=pools.yaml",
        "app=订单"
      })
  void takes(String good) {
    assertThat(Options.parse(good).problems()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "prot=1",
        "port",
        "port=",
        "port=-1",
        "port=65536",
        "port=99999999999",
        "port=1,port=2",
        "auth=none",
        "contol=off",
        "report=x.txt",
        "config=ftp://x",
        "log=trace",
        "=",
        "app="
      })
  void aBadOptionGetsOneLineAndFailsClosed(String bad) {
    Options options =
        parse(
            "host=0.0.0.0,control=on," + bad,
            Map.of(),
            Map.of("POOLSCOPE_METRICS_ADDRESS", "0.0.0.0:9465"));
    assertThat(options.problems()).hasSize(1);
    assertThat(options.get(Option.HOST)).isEqualTo("127.0.0.1");
    assertThat(options.get(Option.METRICS_ADDRESS)).isNull();
    assertThat(options.isOff(Option.CONTROL)).isTrue();
  }

  @Test
  void namesTheNearestOptionAsItIsSpelledThere() {
    Options options =
        parse(
            "tokenfile=t",
            Map.of("poolscope.metrics.address", "h:1"),
            Map.of("POOLSCOPE_CONTRL", "off"));
    assertThat(options.problems())
        .containsExactly(
            "Unknown option \"tokenfile\"; the nearest is \"token-file\".",
            "Unknown option \"poolscope.metrics.address\"; the nearest is \"poolscope.metrics-address\".",
            "Unknown option \"POOLSCOPE_CONTRL\"; the nearest is \"POOLSCOPE_CONTROL\".");
  }

  @Test
  void otherUsesOfThePrefixAreNoMistake() {
    Options options =
        parse(
            null,
            Map.of("poolscope.jar", "x"),
            Map.of(
                "POOLSCOPE_TOKEN",
                "x",
                "POOLSCOPE_ALERT_URL",
                "x",
                "POOLSCOPE_SERVICE_HOST",
                "x",
                "POOLSCOPE_LOG",
                ""));
    assertThat(options.problems()).isEmpty();
  }

  @Test
  void outsideTheAgentStringOnlyAGuardFailsClosed() {
    Options service = parse("", Map.of(), Map.of("POOLSCOPE_PORT", "tcp://10.0.0.1:80"));
    assertThat(service.problems()).hasSize(1);
    assertThat(service.failedClosed()).isFalse();
    assertThat(parse("", Map.of("poolscope.control", "of"), Map.of()).isOff(Option.CONTROL))
        .isTrue();
  }

  @Test
  void aBadUrlIsNotEchoed() {
    assertThat(Options.parse("config=htps://me:secret@centre").problems().get(0))
        .doesNotContain("secret");
  }

  @Property(seed = "1", tries = 300)
  void anyTextEitherParsesOrFailsClosed(
      @ForAll @Chars({'p', 'o', 'r', 't', '=', ',', ' ', '1'}) String text) {
    Options options = Options.parse(text);
    assertThat(options.failedClosed()).isEqualTo(!options.problems().isEmpty());
  }

  @Test
  void theManualListsEveryOptionWithItsDefault() throws IOException {
    List<String> rows =
        Files.readAllLines(Path.of("../docs/options.md")).stream()
            .takeWhile(line -> !line.startsWith("## "))
            .filter(line -> line.matches("\\| `[a-z-]+` \\|.*"))
            .toList();
    assertThat(rows)
        .zipSatisfy(
            Arrays.asList(Option.values()),
            (row, option) ->
                assertThat(row)
                    .startsWith(
                        "| `"
                            + option.key
                            + "` | "
                            + (option.byDefault == null ? "" : "`" + option.byDefault + "`")));
  }
}
