package io.poolscope.config;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of tokens, headers and credentials, and the document, as people save them. */
class TypedFileTest {
  private static final Charset GBK = Charset.forName("GBK");

  @TempDir Path folder;

  private String saved(String text, Charset charset) throws IOException {
    return Files.write(folder.resolve("typed"), text.getBytes(charset)).toString();
  }

  private List<String> pairs(String text, Charset charset) throws Exception {
    return TypedFile.read(saved(text, charset), "name:token").stream()
        .map(line -> line.name + "|" + line.unquoted())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ada:s#1=:x",
        "\ufeffada:s#1=:x\r\n\r\n",
        "# all\rada : s#1=:x\t# on call\r",
        " ada\uff1as#1=:x\u00a0",
        "ada=s#1=:x\u200b",
        "ada: \"s#1=:x\" # on call",
        "ada: \u201cs#1=:x\u201d",
        "ada:\u3000's#1=:x'\u3000\uff03 值班"
      })
  void anySpellingIsTheCleanLine(String text) throws Exception {
    assertThat(pairs(text, UTF_8)).containsExactly("ada|s#1=:x");
  }

  @Test
  void soIsAnyEncodingThatCanBeTold() throws Exception {
    String text = "# 值班\r\nada:secret # 值班\r\n";
    for (Charset charset : List.of(GBK, UTF_16)) {
      assertThat(pairs(text, charset)).containsExactly("ada|secret");
    }
    assertThat(pairs("\ufeff" + text, UTF_16LE)).containsExactly("ada|secret");
    assertThat(pairs("password: 'a # b' # c", UTF_8)).containsExactly("password|a # b");
  }

  @Test
  void whatIsAmbiguousNamesItsLineAndNoValue() {
    assertThatThrownBy(() -> pairs("a:b\n小王:secret", GBK))
        .hasMessage("line 2 is not UTF-8; save the file as UTF-8");
    assertThatThrownBy(() -> pairs("ada:secret", UTF_16LE))
        .hasMessageContaining("line 1 is not UTF-8");
    assertThatThrownBy(() -> pairs("\nada: # to do", UTF_8)).hasMessage("line 2 is not name:token");
    assertThatThrownBy(
            () ->
                new ServerAccess(saved("X-Token: \u201csecret\u201d", UTF_8), null, false)
                    .headers())
        .hasMessageContaining("line 1 has the character U+201C")
        .hasMessageNotContaining("secret");
  }

  @Test
  void credentialsAreOneWholeSet() throws Exception {
    String[] sets = {"username and password", "access-key and secret-key"};
    assertThat(
            new ServerAccess(null, saved("accessKey=a\nSECRET_KEY=b", UTF_8), false)
                .credentials(sets))
        .isEqualTo(Map.of("access-key", "a", "secret-key", "b"));
    assertThatThrownBy(
            () -> new ServerAccess(null, saved("username: a", UTF_8), false).credentials(sets))
        .hasMessageEndingWith("it needs username and password, or access-key and secret-key");
    assertThatThrownBy(
            () -> new ServerAccess(null, saved("nacos:hunter2", UTF_8), false).credentials(sets))
        .hasMessageContaining("line 1 has an unknown key")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void curlyQuotesInTheDocumentAreQuotes() throws BadConfiguration {
    for (String match : List.of("\u201corder*\u201d", "\u2018*der*\u2019", "order*\u200b")) {
      assertThat(
              parse("pools:\n  - match: " + match + "\n    thresholds: {queue-size: \u201c7\u201d}")
                  .rules
                  .thresholds("orders")
                  .queueSize)
          .isEqualTo(7);
    }
    assertThatThrownBy(() -> parse("pools:\n  - match: \u201corder*\n    max: 3"))
        .hasMessageContainingAll("line 2", "curly quote");
    assertThatThrownBy(() -> parse("pools:\n  - {match: a, max\uff1a3}"))
        .hasMessageContainingAll("line 2", "full-width colon");
  }

  private static Configuration parse(String text) throws BadConfiguration {
    return Configuration.parse(text.getBytes(UTF_8), Map.of());
  }
}
