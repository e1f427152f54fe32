package io.poolscope.task;

import io.poolscope.memory.Store;
import io.poolscope.model.PoolSnapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/** How often each test is behind something. Any thread may call, and it holds only text. */
public final class TestCounts {
  private static final int MAX_TESTS = 100;
  private static final int TEST_BYTES = 192;

  private final ConcurrentMap<String, Long> byTest = new ConcurrentHashMap<>();
  private volatile boolean isCut;

  /** Null is a test that is not known, and is not counted. */
  public void add(@Nullable String test) {
    if (test == null || byTest.computeIfPresent(test, (name, count) -> count + 1) != null) {
      return;
    }
    if (byTest.size() >= MAX_TESTS || !Store.TESTS.reserve(TEST_BYTES)) {
      isCut = true;
    } else if (byTest.merge(test, 1L, Long::sum) > 1) {
      Store.TESTS.release(TEST_BYTES);
    }
  }

  public void subtract(@Nullable String test) {
    if (test != null) {
      byTest.computeIfPresent(
          test, (name, count) -> count > 1 ? Long.valueOf(count - 1) : released());
    }
  }

  private static @Nullable Long released() {
    Store.TESTS.release(TEST_BYTES);
    return null;
  }

  /** For an owner that ends. */
  public void release() {
    Store.TESTS.release((long) TEST_BYTES * byTest.size());
    byTest.clear();
  }

  /** Sorted. If some had no room, the last is {@link PoolSnapshot#OTHER}. */
  public List<String> names() {
    List<String> names = new ArrayList<>(byTest.keySet());
    Collections.sort(names);
    if (isCut) {
      names.add(PoolSnapshot.OTHER);
    }
    return names;
  }
}
