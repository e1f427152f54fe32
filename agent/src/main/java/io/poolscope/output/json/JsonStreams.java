package io.poolscope.output.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** For input that is too large to hold whole. Only the commands use it. */
public final class JsonStreams {
  /** Without that feature Jackson reads every encoding through a Reader. */
  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES).build();

  private JsonStreams() {}

  /** UTF-8, UTF-16 or UTF-32, with or without a byte order mark. The text need not be JSON. */
  public static Reader textOf(InputStream in) throws IOException {
    return (Reader) FACTORY.createParser(in).getInputSource();
  }

  /**
   * Reads one value, and hands on each object of the lists that have this name, and each text
   * outside them with the name of its field. Returns false if the value breaks off, or stops being
   * JSON.
   */
  public static boolean forEach(
      Reader in, String list, Consumer<Map<?, ?>> objects, BiConsumer<String, String> texts)
      throws IOException {
    JsonParser parser = FACTORY.createParser(in);
    try {
      do {
        JsonToken token = parser.nextToken();
        if (token == null) {
          return false;
        }
        if (token == JsonToken.START_ARRAY && list.equals(parser.currentName())) {
          while (parser.nextToken() == JsonToken.START_OBJECT) {
            objects.accept(JSON.std.mapFrom(parser));
          }
        } else if (token.isScalarValue() && parser.currentName() != null) {
          texts.accept(parser.currentName(), parser.getText());
        }
      } while (!parser.getParsingContext().inRoot());
      return true;
    } catch (JsonProcessingException broken) {
      return false;
    }
  }
}
