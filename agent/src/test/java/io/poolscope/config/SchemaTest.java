package io.poolscope.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import io.poolscope.model.RuleName;
import io.poolscope.model.Settings;
import io.poolscope.model.Severity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaTest {
  private static final String POOL = "/properties/pools/items";
  private static final String IGNORE = "/properties/ignore/items";
  private static final String CHANNEL = "/properties/alerts/items";
  private static JsonSchema schema;

  @BeforeAll
  static void read() throws IOException {
    schema =
        JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7)
            .getSchema(Files.readString(Path.of("../docs/poolscope.schema.json")));
  }

  @Test
  void theSchemaAndTheManualHaveTheKeysOfTheCode() throws IOException {
    String manual =
        Files.readString(Path.of("../docs/configuration.md"))
            + Files.readString(Path.of("../docs/alerts.md"));
    Map.of(
            "",
            Configuration.KEYS,
            POOL,
            Configuration.POOL_KEYS,
            POOL + "/properties/thresholds",
            Configuration.THRESHOLD_KEYS,
            POOL + "/properties/tune",
            Configuration.TUNE_KEYS,
            "/properties/names",
            Configuration.NAME_KEYS,
            IGNORE,
            Configuration.IGNORE_KEYS,
            CHANNEL,
            Configuration.CHANNEL_KEYS)
        .forEach(
            (path, keys) -> {
              assertThat(at(path + "/properties").fieldNames())
                  .toIterable()
                  .containsExactlyElementsOf(keys);
              keys.forEach(key -> assertThat(manual).containsPattern("[`.\n]" + key + "[`:]"));
            });
  }

  @Test
  void theSchemaHasTheChoicesAndLimitsOfTheCode() {
    Map.of(
            POOL + "/properties/rejection", Settings.POLICIES,
            IGNORE + "/properties/rule", Section.ids(RuleName.values()),
            CHANNEL + "/properties/type", Section.ids(Channel.Type.values()),
            CHANNEL + "/properties/min-severity", Section.ids(Severity.values()),
            CHANNEL + "/properties/events/items", Section.ids(Channel.Topic.values()))
        .forEach(
            (path, ids) ->
                assertThat(at(path + "/enum"))
                    .extracting(JsonNode::asText)
                    .containsExactlyInAnyOrderElementsOf(ids));
    assertThat(at("/properties/pools/maxItems").asInt()).isEqualTo(Section.MAX_ENTRIES);
    assertThat(at("/properties/alerts/maxItems").asInt()).isEqualTo(Configuration.MAX_CHANNELS);
    assertThat(at("/definitions/pattern/maxLength").asInt()).isEqualTo(Section.MAX_PATTERN);
  }

  @Test
  void bothTakeTheManualsExamples() throws IOException {
    for (String page : List.of("configuration.md", "alerts.md")) {
      String example = ConfigurationTest.example(page);
      assertThat(schema.validate(example, InputFormat.YAML)).isEmpty();
      assertThat(refusal(example)).isNull();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "pools:",
        "pool: []",
        "pools: [{match: a}]",
        "pools: [{core: 1, max: 1}]",
        "pools: [{match: a, core: 0}]",
        "pools: [{match: a, max: 0}]",
        "pools: [{match: a, core: 1.5}]",
        "pools: [{match: a, queue-capacity: 0}]",
        "pools: [{match: a, queue-capacity: -1}]",
        "pools: [{match: a, queue-capacity: unbounded}]",
        "pools: [{match: a, keep-alive: 30}]",
        "pools: [{match: a, keep-alive: 0.5m, force: true}]",
        "pools: [{match: a, thresholds: {activity: 1}}]",
        "pools: [{match: a, thresholds: {activity: 0}}]",
        "names: {pools: {a: 订单_1.b-c}}",
        "pools: [{match: a, tune: {max-threads: 8, wait-p95: 1s}}]",
        "pools: [{match: a, tune: {max-threads: 1}}]",
        "pools: [{match: a, tune: {min-threads: 4}}]",
        "pools: [{match: a, tune: }]",
        "pools: [{match: a, core: 2, tune: {max-threads: 8}}]",
        "names: {pools: {a: b c}}",
        "names: {tasks: {a: b c}}",
        "names: {tasks: {a: ~other}}",
        "ignore: [{rule: backlog}]",
        "alerts: [{type: slack}]",
        "alerts: [{type: slack, url: 'mailto:a'}]",
        "alerts: [{type: wecom, url: 'http://a', events: [pools]}]"
      })
  void bothJudgeADocumentAlike(String document) {
    assertThat(schema.validate(document, InputFormat.YAML).isEmpty())
        .isEqualTo(refusal(document) == null);
  }

  private static Throwable refusal(String document) {
    return catchThrowable(
        () -> Configuration.parse(document.getBytes(UTF_8), ConfigurationTest.ENVIRONMENT));
  }

  private static JsonNode at(String pointer) {
    return schema.getSchemaNode().at(pointer);
  }
}
