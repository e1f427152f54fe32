package io.poolscope.output.http;

import io.poolscope.model.Author;
import io.poolscope.model.ChangeRequest;
import io.poolscope.model.ChangeSource;
import io.poolscope.model.Setting;
import io.poolscope.model.Settings;
import io.poolscope.output.json.RawJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the body of a change strictly: a field that is not understood must not be ignored. */
final class ChangeBody {
  private ChangeBody() {}

  static ChangeRequest patch(Request request) {
    RawJson body = request.json();
    List<String> keys = new ArrayList<>();
    for (Setting setting : Setting.values()) {
      keys.add(setting.key);
    }
    RawJson nested = RawJson.of(typed(body, "settings", Map.class, "an object"));
    allowOnly(nested, keys);
    keys.addAll(Arrays.asList("settings", "forSeconds", "dryRun", "force", "reason"));
    allowOnly(body, keys);
    if (!Collections.disjoint(body.keySet(), nested.keySet())) {
      throw new HttpError(
          400, "A setting stands both in \"settings\" and beside it. Give it once.");
    }
    Number seconds = typed(body, "forSeconds", Number.class, "a number");
    return new ChangeRequest(
        request.variable(),
        Setting.overlay(settings(body), settings(nested)),
        author(request, body),
        seconds == null ? null : Math.round(seconds.doubleValue() * 1000),
        Boolean.TRUE.equals(flag(body, "dryRun")),
        Boolean.TRUE.equals(flag(body, "force")));
  }

  static Author revert(Request request) {
    RawJson body = request.hasBody() ? request.json() : new RawJson();
    allowOnly(body, Collections.singletonList("reason"));
    return author(request, body);
  }

  private static Author author(Request request, RawJson body) {
    return new Author(
        Objects.requireNonNull(request.operator),
        "poolscope".equals(request.header("User-Agent")) ? ChangeSource.CLI : ChangeSource.HTTP,
        typed(body, "reason", String.class, "a string"));
  }

  private static Settings settings(RawJson fields) {
    return new Settings(
        integer(fields, Setting.CORE.key),
        integer(fields, Setting.MAX.key),
        integer(fields, Setting.QUEUE_CAPACITY.key),
        whole(fields, Setting.KEEP_ALIVE.key, Long.MAX_VALUE),
        flag(fields, Setting.CORE_TIMEOUT.key),
        typed(fields, Setting.REJECTION.key, String.class, "a string"));
  }

  private static @Nullable Integer integer(RawJson fields, String key) {
    Long value = whole(fields, key, Integer.MAX_VALUE);
    return value == null ? null : Integer.valueOf(value.intValue());
  }

  private static @Nullable Long whole(RawJson fields, String key, long limit) {
    Number value = typed(fields, key, Number.class, "a whole number");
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

  private static @Nullable Boolean flag(RawJson fields, String key) {
    return typed(fields, key, Boolean.class, "true or false");
  }

  private static <T> @Nullable T typed(RawJson fields, String key, Class<T> type, String expected) {
    Object value = fields.get(key);
    if (value != null && !type.isInstance(value)) {
      throw new HttpError(400, key + " takes " + expected + ".");
    }
    return type.cast(value);
  }

  private static void allowOnly(RawJson fields, List<String> keys) {
    for (String key : fields.keySet()) {
      if (!keys.contains(key)) {
        throw new HttpError(
            400, "Unknown field \"" + key + "\". The fields are " + String.join(", ", keys) + ".");
      }
    }
  }
}
