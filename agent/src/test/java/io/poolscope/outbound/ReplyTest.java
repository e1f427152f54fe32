package io.poolscope.outbound;

import static org.assertj.core.api.Assertions.assertThat;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplyTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "120|120000",
        "Thu, 01 Jan 1970 00:01:30 GMT|30000",
        "Thu, 01 Jan 1970 00:00:01 GMT|0",
        "soon|0",
        "-1|0",
        "|0"
      })
  void retryAfterIsSecondsOrADate(@Nullable String header, long millis) {
    assertThat(new Reply(429, new byte[0], header).retryAfterMillis(60_000)).isEqualTo(millis);
  }
}
