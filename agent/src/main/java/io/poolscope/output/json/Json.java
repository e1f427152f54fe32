package io.poolscope.output.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;

/** JSON text, to and from {@link Fields}. */
public final class Json {
  private static final JSON CODEC =
      JSON.std
          .with(JSON.Feature.WRITE_NULL_PROPERTIES)
          .with(JSON.Feature.FAIL_ON_DUPLICATE_MAP_KEYS)
          .with(JSON.Feature.FAIL_ON_UNKNOWN_TYPE_WRITE);

  private static volatile boolean hasRead;

  private Json() {}

  /** Whether the parser's classes are initialized. */
  public static boolean hasRead() {
    return hasRead;
  }

  /** Writes one line of UTF-8, and leaves the stream open. */
  public static void write(Fields document, OutputStream out) throws IOException {
    try (JsonGenerator generator = CODEC.getStreamingFactory().createGenerator(out)) {
      generator.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
      CODEC.write(document, generator);
      generator.writeRaw('\n');
    }
  }

  /**
   * Reads one object and nothing after it.
   *
   * @throws IllegalArgumentException with the cause, if the text is anything else
   */
  public static Fields read(InputStream in) throws IOException {
    try (JsonParser parser = CODEC.createParser(in)) {
      Object value = parser.nextToken() == null ? null : CODEC.anyFrom(parser);
      if (!(value instanceof Map) || parser.nextToken() != null) {
        throw new IllegalArgumentException("expected one JSON object");
      }
      hasRead = true;
      return Fields.of(value);
    } catch (JsonProcessingException malformed) {
      throw new IllegalArgumentException(malformed.getOriginalMessage(), malformed);
    }
  }
}
