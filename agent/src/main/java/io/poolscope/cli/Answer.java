package io.poolscope.cli;

import io.poolscope.output.json.Document;
import io.poolscope.output.json.RawJson;
import java.util.function.Function;
import java.util.function.Supplier;

/** What a command has to say of one JVM, as JSON and as text. */
final class Answer {
  /** With the fields that this version does not know. */
  final RawJson document;

  final int status;
  private final Supplier<String> text;

  <T extends Document> Answer(
      RawJson document, Class<T> type, Function<T, String> asText, int status) {
    this.document = document;
    this.status = status;
    text = () -> asText.apply(document.as(type));
  }

  <T extends Document> Answer(RawJson document, Class<T> type, Function<T, String> asText) {
    this(document, type, asText, Tool.FINE);
  }

  String text() {
    return text.get();
  }
}
