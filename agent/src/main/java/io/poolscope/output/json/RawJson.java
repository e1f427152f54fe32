package io.poolscope.output.json;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object with whatever fields it has: one that is passed on as it came, or that is only
 * written, as for another service. To read an agent's fields, use {@link #as}.
 */
public final class RawJson extends AbstractMap<String, @Nullable Object> {
  private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

  /** The fields of a {@link Document} or a map; none if the value is neither. */
  public static RawJson of(@Nullable Object value) {
    return new RawJson().withAll(value);
  }

  public RawJson with(String name, @Nullable Object value) {
    values.put(name, value instanceof Double ? Document.rounded((Double) value) : value);
    return this;
  }

  /** Adds the fields of a {@link Document} or a map. */
  public RawJson withAll(@Nullable Object value) {
    if (value instanceof Document) {
      new DocumentWriter(value.getClass()).forEachField(value, this::with);
    } else if (value instanceof Map) {
      ((Map<?, ?>) value).forEach((name, field) -> with(String.valueOf(name), field));
    }
    return this;
  }

  /** The objects of a list, each with all that it has. */
  public List<RawJson> objects(String name) {
    Object list = values.get(name);
    List<?> items = list instanceof List ? (List<?>) list : emptyList();
    return items.stream().map(RawJson::of).collect(toList());
  }

  /** For the commands only: the agent does not initialize the classes that this needs. */
  public <T extends Document> T as(Class<T> type) {
    return Json.bind(this, type);
  }

  @Override
  public Set<Map.Entry<String, @Nullable Object>> entrySet() {
    return values.entrySet();
  }
}
