package io.poolscope.output.json;

import java.time.Instant;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object, built here or read from an agent of any version. The readers take a field that is
 * missing, or of another type, as unknown.
 */
public final class Fields extends AbstractMap<String, @Nullable Object> {
  private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

  /** The fields of a parsed object; none if the value is no object. */
  public static Fields of(@Nullable Object value) {
    if (value instanceof Fields) {
      return (Fields) value;
    }
    Fields fields = new Fields();
    if (value instanceof Map) {
      ((Map<?, ?>) value).forEach((name, field) -> fields.with(String.valueOf(name), field));
    }
    return fields;
  }

  /** A view that converts as it is read, so that a large document is never whole in memory. */
  public static <T> List<@Nullable Object> each(
      List<T> items, Function<T, @Nullable Object> convert) {
    return new AbstractList<@Nullable Object>() {
      @Override
      public @Nullable Object get(int index) {
        return convert.apply(items.get(index));
      }

      @Override
      public int size() {
        return items.size();
      }
    };
  }

  /** Three decimals, or six below 1; null for what is no number. */
  public static @Nullable Double rounded(@Nullable Double value) {
    if (value == null || !Double.isFinite(value)) {
      return null;
    }
    double scale = Math.abs(value) < 1 ? 1e6 : 1e3;
    return Math.rint(value * scale) / scale;
  }

  public Fields with(String name, @Nullable Object value) {
    values.put(name, value instanceof Double ? rounded((Double) value) : value);
    return this;
  }

  public Fields withTime(String name, @Nullable Long epochMillis) {
    return with(
        name, epochMillis == null ? null : Instant.ofEpochSecond(epochMillis / 1000).toString());
  }

  public Fields withAll(Fields others) {
    values.putAll(others.values);
    return this;
  }

  public @Nullable String text(String name) {
    Object value = values.get(name);
    return value == null ? null : value.toString();
  }

  public @Nullable Number number(String name) {
    Object value = values.get(name);
    return value instanceof Number ? (Number) value : null;
  }

  /** The number, or 0 if it is unknown: for sorting and for deciding what to show. */
  public long count(String name) {
    Number value = number(name);
    return value == null ? 0 : value.longValue();
  }

  public boolean isTrue(String name) {
    return Boolean.TRUE.equals(values.get(name));
  }

  public Fields object(String name) {
    return of(values.get(name));
  }

  public List<?> list(String name) {
    Object value = values.get(name);
    return value instanceof List ? (List<?>) value : Collections.emptyList();
  }

  public List<Fields> objects(String name) {
    List<Fields> objects = new ArrayList<>();
    for (Object item : list(name)) {
      objects.add(of(item));
    }
    return objects;
  }

  @Override
  public Set<Map.Entry<String, @Nullable Object>> entrySet() {
    return values.entrySet();
  }
}
