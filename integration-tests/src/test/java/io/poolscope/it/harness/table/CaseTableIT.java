package io.poolscope.it.harness.table;

import static io.poolscope.it.harness.table.CaseRow.faulty;
import static io.poolscope.it.harness.table.CaseRow.healthy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import demo.doctor.Starvation;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.opentest4j.TestAbortedException;

/** Rows that share a JVM must neither hide a failure nor fail for each other. */
class CaseTableIT {
  private static final String DEADLOCK = "starvation-deadlock";

  @Test
  @Tag("soak")
  void givesEachRowItsOwnVerdict() {
    List<CaseRow> rows =
        List.of(
            starving(faulty("right", DEADLOCK)).evidence("certainty", "proven"),
            starving(faulty("wrong", DEADLOCK)).atOnce().evidence("certainty", "probable"),
            starving(faulty("late", DEADLOCK)).then(run -> run.call("noLastCheck")),
            faulty("broken", DEADLOCK).program(Starvation.class).call("noLoad"),
            faulty("skipped", DEADLOCK).step(run -> Assumptions.abort("no server")),
            starving(healthy("twin")));

    List<Throwable> verdicts =
        CaseTable.start(rows).stream()
            .map(test -> catchThrowable(test.getExecutable()::execute))
            .toList();

    assertThat(verdicts.get(0)).isNull();
    assertThat(verdicts.get(1)).hasMessageContainingAll("in wrong", "probable");
    assertThat(verdicts.get(2)).hasMessageContainingAll("in late", "noLastCheck");
    assertThat(verdicts.get(3)).hasMessageContainingAll("in broken", "noLoad");
    assertThat(verdicts.get(4)).isInstanceOf(TestAbortedException.class);
    assertThat(verdicts.get(5)).hasMessageContainingAll("alarms of twin", DEADLOCK);
  }

  private static CaseRow starving(CaseRow row) {
    return row.program(Starvation.class).call("children", row.pool, 2);
  }

  @Test
  void keepsApartTheRowsThatCouldDisturbEachOther() {
    List<CaseRow> rows =
        List.of(
            faulty("a", "backlog"),
            healthy("b"),
            faulty("a", "rejecting"),
            faulty("c", "stuck-task").sharing(Sharing.ALONE),
            faulty("d", "stuck-task").sharing(Sharing.ALONE),
            faulty("e", "backlog").inBothModes(),
            healthy("f"));

    assertThat(Batch.plan(rows))
        .map(batch -> batch.mode() + " " + batch.rows().stream().map(row -> row.pool).toList())
        .containsExactly(
            "premain [a, e]",
            "premain [b, f]",
            "premain [a]",
            "premain [c]",
            "premain [d]",
            "attach [e]");
  }

  @Test
  void startsAnotherJvmWhenOneIsFull() {
    List<CaseRow> rows = IntStream.range(0, 30).mapToObj(i -> healthy("pool-" + i)).toList();

    assertThat(Batch.plan(rows)).map(batch -> batch.rows().size()).containsExactly(12, 12, 6);
  }
}
