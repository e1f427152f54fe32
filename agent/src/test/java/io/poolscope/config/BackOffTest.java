package io.poolscope.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class BackOffTest {
  private @Nullable BadConfiguration trouble = new BadConfiguration("it cannot be fetched", true);

  private final ConfigurationPoller poller =
      new ConfigurationPoller(
          new ConfigurationSource() {
            @Override
            public byte[] read() throws BadConfiguration {
              if (trouble != null) {
                throw trouble;
              }
              return "{}".getBytes(UTF_8);
            }

            @Override
            public boolean isFile() {
              return false;
            }
          },
          Map.of());

  private long pauseAfterPoll(long usual) {
    Configuration unused = poller.poll();
    return poller.pauseMillis(usual, new Random(23));
  }

  @Test
  void thePauseDoublesToHalfAMinuteWhileTheServerIsDown() {
    for (long most : new long[] {4000, 8000, 16_000, 30_000, 30_000}) {
      assertThat(pauseAfterPoll(2000)).isBetween(most * 3 / 4, most);
    }
    assertThat(pauseAfterPoll(3_600_000)).isEqualTo(3_600_000);
    trouble = null;
    assertThat(pauseAfterPoll(2000)).isEqualTo(2000);
  }

  @Test
  void aDocumentThatIsMissingIsAskedForAsOftenAsEver() {
    trouble = new BadConfiguration("the server answered HTTP 404");
    assertThat(pauseAfterPoll(2000) + pauseAfterPoll(2000)).isEqualTo(4000);
  }
}
