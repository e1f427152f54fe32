package io.poolscope.dump;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.poolscope.dump.MadeUpDump.Entry;
import io.poolscope.dump.MadeUpDump.Format;
import io.poolscope.jvm.Frames;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DumpReaderTest {
  private static final List<String> NAMES =
      List.of(
          "main",
          "http-nio-8080-exec-7",
          "订单-1",
          "say \"hi\" #3 tid=0x1",
          "",
          "a } b",
          "RMI TCP Connection(2)-10.0.0.1",
          "at a.b(c)");
  private static final List<String> FRAMES =
      List.of(
          "java.lang.Object.wait(Native Method)",
          "a.B.<clinit>(B.java:1)",
          "Main.lambda$go$0(Main.java:77)",
          "a.B$$Lambda$1.get(Unknown Source)",
          "a.Größe$1.zählen(Größe.kt:3)",
          "a.B$$SpringCGLIB$$0.save(<generated>)");

  private static final List<UnaryOperator<String>> LINE_BY_LINE =
      List.of(
          line -> "2026-01-05T10:00:00." + line.length() + "Z stdout F " + line,
          line -> "\u001b[36mshop-1  |\u001b[0m " + line,
          line -> "Jan  5 10:00:00 web1 java[4242]: " + line.replace("\t", "#011"),
          line -> "INFO   | jvm 1    | 2026/01/05 10:00:00 | " + line,
          line -> "{\"log\":" + MadeUpDump.json(line + "\n") + ",\"stream\":\"stdout\"}",
          line -> line.replace("\t", "\u00a0 \u00a0 ") + "  \n",
          String::strip);

  private static final List<String> LOG_LINES =
      List.of(
          "2026-01-05 10:00:00 INFO \"GET /\" failed at a.B.c(B.java:1)",
          "{\"level\":\"INFO\",\"message\":\"thread \\\"x\\\" is up\"}",
          "java.lang.IllegalStateException: no\nsecond line\n\tat a.Log.fail(Log.java:9)\n\tat java.base/java.lang.Thread.run(Thread.java:1)\nCaused by: java.io.IOException\n\tat a.Log.read(Log.java:3)\n\t... 1 more");

  private static List<Entry> randomThreads(Random random) {
    return IntStream.rangeClosed(1, 2 + random.nextInt(6))
        .mapToObj(
            id ->
                MadeUpDump.thread(
                    id,
                    pick(random, NAMES),
                    pick(random, List.of(Thread.State.values())),
                    Stream.generate(() -> pick(random, FRAMES)).limit(random.nextInt(5)).toList()))
        .toList();
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<Dump> read(byte[] bytes) throws IOException {
    DumpReader reader = new DumpReader();
    reader.read(SavedText.of(new ByteArrayInputStream(bytes), "dump"));
    return reader.dumps;
  }

  private static List<String> asRead(Dump dump) {
    return dump.threads.values().stream()
        .map(
            thread ->
                thread.id
                    + thread.name
                    + thread.state
                    + Stream.of(thread.stack).map(Frames::spell).toList())
        .toList();
  }

  private static List<String> asWritten(Format format, List<Entry> threads) {
    return threads.stream()
        .map(
            thread ->
                thread.id()
                    + thread.name()
                    + (format == Format.TO_FILE_21 ? null : thread.state())
                    + thread.frames())
        .toList();
  }

  private static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  private static byte[] saved(String text, Random random) throws IOException {
    String lines =
        (random.nextBoolean() ? "\ufeff" : "")
            + text.replace("\n", pick(random, List.of("\n", "\r\n", "\r\r\n", "\r")));
    byte[] bytes =
        (random.nextBoolean() ? lines.stripTrailing() : lines)
            .getBytes(pick(random, List.of(UTF_8, UTF_8, UTF_16LE, UTF_16BE)));
    return random.nextInt(4) == 0 ? gzip(bytes) : bytes;
  }

  @ParameterizedTest
  @EnumSource
  void severalDumpsReadTheSameHoweverTheyWereSavedOrLogged(Format format) throws IOException {
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      List<List<Entry>> all =
          Stream.generate(() -> randomThreads(random)).limit(1 + random.nextInt(3)).toList();
      String text =
          IntStream.range(0, all.size())
              .mapToObj(i -> MadeUpDump.write(format, i, all.get(i)))
              .collect(Collectors.joining("", "$ cat dump\n", ""));
      if (!format.name().endsWith("JSON")) {
        text =
            text.lines()
                .map(
                    line ->
                        format.name().startsWith("JSTACK") && random.nextInt(6) == 0
                            ? pick(random, LOG_LINES) + "\n" + line
                            : line)
                .flatMap(part -> Stream.of(part.split("\n", -1)))
                .map(
                    random.nextInt(4) == 0
                        ? UnaryOperator.<String>identity()
                        : pick(random, LINE_BY_LINE))
                .collect(Collectors.joining("\n", "", "\n"));
      }

      List<Dump> dumps = read(saved(text, random));

      assertThat(dumps)
          .as("seed %d:%n%s", seed, text)
          .allMatch(dump -> dump.isWhole)
          .map(DumpReaderTest::asRead)
          .isEqualTo(all.stream().map(threads -> asWritten(format, threads)).toList());
    }
  }

  @ParameterizedTest
  @EnumSource
  void aDumpThatIsCutAnywhereGivesItsWholeThreadsAndNoOthers(Format format) throws IOException {
    List<Entry> threads = randomThreads(new Random(5));
    String text = MadeUpDump.write(format, 0, threads);
    List<String> all = asWritten(format, threads);
    int mostRead = 0;
    int calledWhole = 0;
    for (int length = 0; length < text.length(); length++) {
      Dump dump;
      try {
        dump = read(text.substring(0, length).getBytes(UTF_8)).get(0);
      } catch (IOException noThreadYet) {
        assertThat(mostRead).isZero();
        continue;
      }
      assertThat(asRead(dump))
          .as("cut at %d", length)
          .isEqualTo(all.subList(0, dump.threads.size()))
          .hasSizeGreaterThanOrEqualTo(mostRead);
      mostRead = dump.threads.size();
      calledWhole += dump.isWhole && mostRead < all.size() ? 1 : 0;
    }
    assertThat(mostRead).isGreaterThanOrEqualTo(all.size() - 1);
    // Only a format with no closing line can end unnoticed, and only between two threads.
    assertThat(calledWhole)
        .isLessThanOrEqualTo(
            format.name().matches("JSTACK.*|.*JSON") ? 0 : ":\n\t- None\n\n".length() * all.size());
  }

  @Test
  void aGzipThatBreaksOffIsCutShort() throws IOException {
    byte[] packed =
        gzip(MadeUpDump.write(Format.TO_FILE_25, 0, randomThreads(new Random(1))).getBytes(UTF_8));

    assertThat(read(Arrays.copyOf(packed, packed.length - 12)))
        .singleElement()
        .matches(dump -> !dump.isWhole);
  }

  @Test
  void aMonitorThatIsWaitedOnIsNotHeld() throws IOException {
    String text =
        """
        "a" #1 prio=5 tid=0x1 nid=0x1 in Object.wait()
           java.lang.Thread.State: WAITING (on object monitor)
          at java.lang.Object.wait(Native Method)
          - waiting on <0x00000000000000aa> (a a.Queue)
          at a.Queue$$Lambda$7/0x0000000800c01234.run(Unknown Source)
          - locked <0x00000000000000aa> (a a.Queue)
          - locked <0x00000000000000bb> (a java.lang.Class for a.Queue)
          - eliminated <owner is scalar replaced> (a a.Buffer)
          at java.lang.Thread.run(Thread.java:1)
        """;

    DumpedThread thread = read(text.getBytes(UTF_8)).get(0).threads.get(1L);

    assertThat(thread.held).containsExactly("java.lang.Class@bb");
    assertThat(thread.stack[1].getClassName()).isEqualTo("a.Queue$$Lambda$7");
    assertThat(thread.awaitsClass).isFalse();
  }

  @Test
  void aLineOfAnyLengthIsPassedOver() throws IOException {
    List<Entry> threads = randomThreads(new Random(2));
    String text = "\"".repeat(1_000_000) + "\n" + MadeUpDump.write(Format.JSTACK_21, 0, threads);

    assertThat(asRead(read(text.getBytes(UTF_8)).get(0)))
        .isEqualTo(asWritten(Format.JSTACK_21, threads));
  }

  @ParameterizedTest
  @CsvSource({
    "'', empty",
    "hello, no thread",
    "'{\"threads\":[]}', no thread",
    "'PK\3\4rest', zip",
    "JAVA PROFILE 1.0.2, heap dump"
  })
  void whatIsNoDumpIsRefusedWithTheReason(String text, String reason) {
    assertThatThrownBy(() -> read(text.getBytes(UTF_8)))
        .isInstanceOf(IOException.class)
        .hasMessageContaining(reason);
  }
}
