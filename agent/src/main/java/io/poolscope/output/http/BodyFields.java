package io.poolscope.output.http;

import io.poolscope.model.Author;
import io.poolscope.model.ChangeSource;
import io.poolscope.output.json.RawJson;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An object in a request's body, read strictly: a field that is not understood must not be ignored.
 */
final class BodyFields {
  private final RawJson fields;

  BodyFields(RawJson fields, List<String> keys) {
    this.fields = fields;
    for (String key : fields.keySet()) {
      if (!keys.contains(key)) {
        throw new HttpError(
            400, "Unknown field \"" + key + "\". The fields are " + String.join(", ", keys) + ".");
      }
    }
  }

  boolean has(String key) {
    return fields.containsKey(key);
  }

  /** Empty if it is missing. */
  BodyFields object(String key, List<String> keys) {
    return new BodyFields(RawJson.of(typed(key, Map.class, "an object")), keys);
  }

  /** The caller, with the body's reason. */
  Author author(Request request) {
    return new Author(
        Objects.requireNonNull(request.operator),
        "poolscope".equals(request.header("User-Agent")) ? ChangeSource.CLI : ChangeSource.HTTP,
        text("reason"));
  }

  @Nullable Integer integer(String key) {
    Long value = whole(key, Integer.MAX_VALUE);
    return value == null ? null : Integer.valueOf(value.intValue());
  }

  @Nullable Long whole(String key, long limit) {
    Number value = typed(key, Number.class, "a whole number");
    if (value == null) {
      return null;
    }
    boolean whole = value instanceof Integer || value instanceof Long;
    if (!whole || value.longValue() > limit || value.longValue() < -limit) {
      throw new HttpError(
          400, key + " takes a whole number up to " + limit + ", not " + value + ".");
    }
    return value.longValue();
  }

  @Nullable Double number(String key) {
    Number value = typed(key, Number.class, "a number");
    return value == null ? null : Double.valueOf(value.doubleValue());
  }

  /** Of a field that is in seconds. */
  @Nullable Long millis(String key) {
    Double seconds = number(key);
    return seconds == null ? null : Long.valueOf(Math.round(seconds * 1000));
  }

  @Nullable Boolean flag(String key) {
    return typed(key, Boolean.class, "true or false");
  }

  boolean isSet(String key) {
    return Boolean.TRUE.equals(flag(key));
  }

  @Nullable String text(String key) {
    return typed(key, String.class, "a string");
  }

  private <T> @Nullable T typed(String key, Class<T> type, String expected) {
    Object value = fields.get(key);
    if (value != null && !type.isInstance(value)) {
      throw new HttpError(400, key + " takes " + expected + ".");
    }
    return type.cast(value);
  }
}
