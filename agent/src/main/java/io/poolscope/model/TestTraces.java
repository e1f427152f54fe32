package io.poolscope.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What a JVM's tests have to do with its pools at one moment. A test is named Class.method. */
public final class TestTraces {
  /** Of a JVM that has run no test. */
  public static final TestTraces NONE =
      new TestTraces(Collections.emptyMap(), Collections.emptyMap(), Collections.emptyMap(), false);

  /** By the id of a busy worker, the test that submitted its task. */
  public final Map<Long, String> running;

  /** By row, the tests that made a pool of it which is not shut down. */
  public final Map<String, List<String>> makers;

  /** By row, the tests whose tasks it has rejected. */
  public final Map<String, List<String>> rejected;

  /** The JVM has run tests, and is exiting. */
  public final boolean areOver;

  public TestTraces(
      Map<Long, String> running,
      Map<String, List<String>> makers,
      Map<String, List<String>> rejected,
      boolean areOver) {
    this.rejected = Collections.unmodifiableMap(rejected);
    this.running = Collections.unmodifiableMap(running);
    this.makers = Collections.unmodifiableMap(makers);
    this.areOver = areOver;
  }

  /** The tests of both, sorted and each once. */
  public static List<String> union(Collection<String> some, Collection<String> more) {
    Set<String> all = new TreeSet<>(some);
    all.addAll(more);
    return new ArrayList<>(all);
  }
}
