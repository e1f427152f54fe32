package io.poolscope.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigurationPollerTest {
  private static final String START = "pools:\n- match: a\n  core: 1";

  private Path file;
  private ConfigurationPoller poller;

  @BeforeEach
  void readAGoodDocument(@TempDir Path folder) throws IOException {
    file = Files.writeString(folder.resolve("poolscope.yaml"), START + "2\n");
    poller =
        new ConfigurationPoller(
            ConfigurationSource.of(file.toString(), ServerAccess.NONE), Map.of());
    assertThat(poller.poll().pools.apply("a").settings.core).isEqualTo(12);
  }

  @Test
  void aHalfWrittenFileIsNotUsedThoughItIsValid() throws IOException {
    Files.writeString(file, START);
    assertThat(poller.poll()).isNull();
    Files.writeString(file, START + "6\n");
    assertThat(poller.poll()).isNull();
    assertThat(poller.poll().pools.apply("a").settings.core).isEqualTo(16);
    assertThat(poller.poll()).isNull();
  }

  @Test
  void aProblemLastsUntilTheGoodDocumentIsBackAndThatIsNoEdit() throws IOException {
    Files.delete(file);
    assertThat(poller.poll()).isNull();
    assertThat(poller.problem()).contains("no such file", "The last good one stays");

    Files.writeString(file, START + "x");
    assertThat(poller.poll()).isNull();
    assertThat(poller.poll()).isNull();
    assertThat(poller.problem()).contains("line 3: core takes");

    Files.writeString(file, START + "2\n");
    assertThat(poller.poll()).isNull();
    assertThat(poller.poll()).isNull();
    assertThat(poller.problem()).isNull();
  }
}
