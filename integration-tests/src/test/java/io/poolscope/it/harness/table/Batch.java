package io.poolscope.it.harness.table;

import io.poolscope.it.harness.Mode;
import java.util.ArrayList;
import java.util.List;

/** The rows that run together in one JVM. */
record Batch(int release, Mode mode, List<CaseRow> rows) {
  /** Puts each run of each row into the first batch that can take it. */
  static List<Batch> plan(List<CaseRow> table) {
    List<Batch> batches = new ArrayList<>();
    for (CaseRow row : table) {
      for (int release : row.releases) {
        for (Mode mode : row.modes) {
          place(row, release, mode, batches);
        }
      }
    }
    return batches;
  }

  private static void place(CaseRow row, int release, Mode mode, List<Batch> batches) {
    for (Batch batch : batches) {
      if (batch.release == release && batch.mode == mode && batch.canTake(row)) {
        batch.rows.add(row);
        return;
      }
    }
    batches.add(new Batch(release, mode, new ArrayList<>(List.of(row))));
  }

  private boolean canTake(CaseRow row) {
    return row.isHealthy() == isHealthy()
        && row.sharing.equals(rows.get(0).sharing)
        && rows.size() < row.sharing.perJvm()
        && row.pools().noneMatch(this::names);
  }

  boolean isHealthy() {
    return rows.get(0).isHealthy();
  }

  boolean names(String pool) {
    return rows.stream().flatMap(CaseRow::pools).anyMatch(pool::equals);
  }

  List<String> poolsThatExpect(String rule) {
    return rows.stream().filter(row -> rule.equals(row.rule)).map(row -> row.pool).toList();
  }

  String nameOf(CaseRow row) {
    return row + ", JDK " + release + ", " + mode;
  }
}
