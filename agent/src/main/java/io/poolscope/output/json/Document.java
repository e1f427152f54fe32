package io.poolscope.output.json;

import static java.util.stream.Collectors.toList;

import java.time.Instant;
import java.util.AbstractList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object, whose public fields are written in the order of their declaration. The names of
 * those fields are public, and fixed.
 *
 * <p>It may have been read from an agent of any version, so each single value can be null. A list
 * or an object that the agent always writes is empty where it was missing.
 */
public abstract class Document {
  /** To the second. */
  public static @Nullable String timestamp(@Nullable Long epochMillis) {
    return epochMillis == null ? null : Instant.ofEpochSecond(epochMillis / 1000).toString();
  }

  /** Three decimals, or six below 1; null for what is no number. */
  static @Nullable Double rounded(@Nullable Double value) {
    if (value == null || !Double.isFinite(value)) {
      return null;
    }
    double scale = Math.abs(value) < 1 ? 1e6 : 1e3;
    return Math.rint(value * scale) / scale;
  }

  /** A view that converts as it is read, so that a large document is never whole in memory. */
  static <T, R extends @Nullable Object> List<R> each(List<T> items, Function<T, R> convert) {
    return new AbstractList<R>() {
      @Override
      public R get(int index) {
        return convert.apply(items.get(index));
      }

      @Override
      public int size() {
        return items.size();
      }
    };
  }

  static <T> List<T> sorted(List<T> items, Comparator<T> order) {
    return items.stream().sorted(order).collect(toList());
  }

  static <T> List<T> only(List<T> items, Predicate<T> wanted) {
    return items.stream().filter(wanted).collect(toList());
  }
}
