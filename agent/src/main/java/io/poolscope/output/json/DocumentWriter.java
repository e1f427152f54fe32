package io.poolscope.output.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.jr.ob.api.ValueWriter;
import com.fasterxml.jackson.jr.ob.impl.JSONWriter;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Keeps the order of a {@link Document}'s fields, which Jackson's own writer would sort. */
final class DocumentWriter implements ValueWriter {
  private final Class<?> type;
  private final List<Field> fields = new ArrayList<>();

  DocumentWriter(Class<?> type) {
    this.type = type;
    for (Class<?> owner = type; owner != Document.class; owner = owner.getSuperclass()) {
      fields.addAll(0, Arrays.asList(owner.getDeclaredFields()));
    }
    fields.removeIf(field -> Modifier.isStatic(field.getModifiers()));
  }

  void forEachField(Object document, BiConsumer<String, @Nullable Object> action) {
    try {
      for (Field field : fields) {
        action.accept(field.getName(), field.get(document));
      }
    } catch (IllegalAccessException notPublic) {
      throw new IllegalStateException(notPublic);
    }
  }

  @Override
  public void writeValue(JSONWriter writer, JsonGenerator out, Object document) throws IOException {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    forEachField(document, values::put);
    writer.writeValue(values);
  }

  @Override
  public Class<?> valueType() {
    return type;
  }
}
