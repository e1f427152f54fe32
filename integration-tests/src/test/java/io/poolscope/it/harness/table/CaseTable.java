package io.poolscope.it.harness.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import org.junit.jupiter.api.DynamicTest;

/**
 * Turns rows into tests. The JVMs run on the table's own threads, so their waits overlap, and hold
 * up only one of JUnit's threads if the test factory is marked {@code SAME_THREAD}.
 */
public final class CaseTable {
  private static final int JVMS_AT_ONCE = 8;

  private CaseTable() {}

  /** The rows whose names hold the pattern in {@code -Dcases}, or all if there is none. */
  public static List<CaseRow> selected(List<CaseRow> rows) {
    Pattern wanted = Pattern.compile(System.getProperty("cases", ""));
    List<CaseRow> selected =
        rows.stream().filter(row -> wanted.matcher(row.toString()).find()).toList();
    assertThat(selected).as("the rows that match %s", wanted).isNotEmpty();
    return selected;
  }

  /** Starts the rows, and returns a test for each row, JDK and mode. */
  public static List<DynamicTest> start(List<CaseRow> rows) {
    ExecutorService threads = Executors.newFixedThreadPool(JVMS_AT_ONCE);
    List<DynamicTest> tests = new ArrayList<>();
    for (Batch batch : Batch.plan(rows)) {
      BatchRunner runner = new BatchRunner(batch);
      Future<?> done = threads.submit(runner::run);
      for (CaseRow row : batch.rows()) {
        tests.add(
            DynamicTest.dynamicTest(
                batch.nameOf(row),
                () -> {
                  done.get();
                  runner.report(row);
                }));
      }
    }
    threads.shutdown();
    return tests;
  }
}
