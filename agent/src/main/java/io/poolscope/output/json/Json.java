package io.poolscope.output.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.jr.ob.JSON;
import com.fasterxml.jackson.jr.ob.JacksonJrExtension;
import com.fasterxml.jackson.jr.ob.api.ExtensionContext;
import com.fasterxml.jackson.jr.ob.api.ReaderWriterModifier;
import com.fasterxml.jackson.jr.ob.api.ReaderWriterProvider;
import com.fasterxml.jackson.jr.ob.api.ValueReader;
import com.fasterxml.jackson.jr.ob.api.ValueWriter;
import com.fasterxml.jackson.jr.ob.impl.JSONReader;
import com.fasterxml.jackson.jr.ob.impl.JSONWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON text, to and from a {@link Document} or a {@link RawJson}. */
public final class Json {
  private static final JSON CODEC =
      JSON.builder()
          .enable(JSON.Feature.WRITE_NULL_PROPERTIES)
          .enable(JSON.Feature.FAIL_ON_DUPLICATE_MAP_KEYS)
          .enable(JSON.Feature.FAIL_ON_UNKNOWN_TYPE_WRITE)
          .register(new Documents())
          .build();

  private static volatile boolean hasRead;

  private Json() {}

  /** Whether the parser's classes are initialized. */
  public static boolean hasRead() {
    return hasRead;
  }

  /** Writes one line of UTF-8, and leaves the stream open. */
  public static void write(Object document, OutputStream out) throws IOException {
    try (JsonGenerator generator = CODEC.getStreamingFactory().createGenerator(out)) {
      generator.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
      CODEC.write(document, generator);
      generator.writeRaw('\n');
    }
  }

  public static byte[] bytes(Object document) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    write(document, bytes);
    return bytes.toByteArray();
  }

  /**
   * Reads one object and nothing after it.
   *
   * @throws IllegalArgumentException with the cause, if the text is anything else
   */
  public static RawJson read(InputStream in) throws IOException {
    return read(CODEC.createParser(in));
  }

  public static RawJson read(Reader in) throws IOException {
    return read(CODEC.createParser(in));
  }

  private static RawJson read(JsonParser source) throws IOException {
    try (JsonParser parser = source) {
      Object value = parser.nextToken() == null ? null : CODEC.anyFrom(parser);
      if (!(value instanceof Map) || parser.nextToken() != null) {
        throw new IllegalArgumentException("expected one JSON object");
      }
      hasRead = true;
      return RawJson.of(value);
    } catch (JsonProcessingException malformed) {
      throw new IllegalArgumentException(malformed.getOriginalMessage(), malformed);
    }
  }

  static <T> T bind(RawJson fields, Class<T> type) {
    try {
      // A null is taken as missing, so that it replaces no empty list or object.
      return CODEC.beanFrom(
          type, CODEC.without(JSON.Feature.WRITE_NULL_PROPERTIES).asBytes(fields));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static final class Documents extends JacksonJrExtension {
    @Override
    protected void register(ExtensionContext context) {
      context.insertProvider(
          new ReaderWriterProvider() {
            @Override
            public @Nullable ValueWriter findValueWriter(JSONWriter writer, Class<?> type) {
              return Document.class.isAssignableFrom(type) ? new DocumentWriter(type) : null;
            }
          });
      context.insertModifier(
          new ReaderWriterModifier() {
            @Override
            public ValueReader modifyValueReader(JSONReader in, Class<?> type, ValueReader reader) {
              return new LenientReader(type, reader);
            }
          });
    }
  }
}
