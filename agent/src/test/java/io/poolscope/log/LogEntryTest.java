package io.poolscope.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.output.json.Json;
import java.io.IOException;
import java.io.StringReader;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class LogEntryTest {
  @Test
  void theTimeIsThatOfJavaTime() {
    new Random(22)
        .longs(5000, 0, 5_000_000_000_000L)
        .forEach(
            millis ->
                assertThat(Instant.parse(LogEntry.of(millis, "INFO", "", false).split(" ", -1)[0]))
                    .isEqualTo(Instant.ofEpochMilli(millis)));
    assertThat(LogEntry.of(951_782_400_000L, "WARN", "text", false))
        .isEqualTo("2000-02-29T00:00:00.000Z WARN [poolscope] text");
  }

  @Test
  void anyTextIsOneLineOfJsonAndComesBackWhole() throws IOException {
    Random random = new Random(22);
    List<String> pieces =
        List.of(
            "\"", "\\", "\n", "\r", "\t", "\0", "\u001b", "\u0085", "\u2028", "\u202e", "}", "\\u",
            "订", "😀");
    for (int i = 0; i < 500; i++) {
      String message =
          random
              .ints(12, 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining("", "<", ">"));

      String entry = LogEntry.of(0, "WARN", message, true);

      assertThat(entry).doesNotContainPattern("\\R|\\p{Cc}");
      assertThat(Json.read(new StringReader(entry)))
          .containsEntry("message", message)
          .containsEntry("log.level", "WARN")
          .containsEntry("@timestamp", "1970-01-01T00:00:00.000Z");
    }
  }
}
