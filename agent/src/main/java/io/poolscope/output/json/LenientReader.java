package io.poolscope.output.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.jr.ob.JSON;
import com.fasterxml.jackson.jr.ob.api.ValueReader;
import com.fasterxml.jackson.jr.ob.impl.JSONReader;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes a value of another type as unknown, where Jackson's own reader would make it 0 or fail. */
final class LenientReader extends ValueReader {
  private final ValueReader standard;

  LenientReader(Class<?> type, ValueReader standard) {
    super(type);
    this.standard = standard;
  }

  @Override
  public @Nullable Object read(JSONReader reader, JsonParser in) throws IOException {
    boolean isList = _valueType == List.class;
    if (!isList && _valueType != Map.class && !Document.class.isAssignableFrom(_valueType)) {
      return single(reader.readValue());
    }
    if (isList ? in.isExpectedStartArrayToken() : in.isExpectedStartObjectToken()) {
      return standard.read(reader, in);
    }
    in.skipChildren();
    try (JsonParser empty = JSON.std.createParser(isList ? "[]" : "{}")) {
      return standard.readNext(reader, empty);
    }
  }

  private @Nullable Object single(@Nullable Object value) {
    if (_valueType == Double.class && value instanceof Number) {
      return ((Number) value).doubleValue();
    }
    if (_valueType == Long.class && value instanceof Integer) {
      return ((Integer) value).longValue();
    }
    return _valueType.isInstance(value) ? value : null;
  }
}
