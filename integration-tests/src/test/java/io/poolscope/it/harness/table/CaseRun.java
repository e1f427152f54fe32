package io.poolscope.it.harness.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.poolscope.it.harness.Case;
import io.poolscope.it.harness.Findings;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the steps and checks of a row can reach, in one JVM. */
public final class CaseRun {
  private final CaseRow row;
  private final BatchHost shared;
  private @Nullable Case program;
  private String lastResult = "";
  private @Nullable Findings firstSight;

  CaseRun(CaseRow row, BatchHost shared) {
    this.row = row;
    this.shared = shared;
  }

  public String pool() {
    return row.pool;
  }

  public Jvm jvm() {
    return shared.jvm;
  }

  public Host host() {
    return shared.host();
  }

  /** Makes this the row's program. */
  public void create(Class<?> type, Object... args) {
    create(type.getName(), args);
  }

  public void create(String className, Object... args) {
    program = shared.program(className, args);
  }

  /** Calls a method of the row's program. */
  public String call(String method, Object... args) {
    lastResult = Objects.requireNonNull(program, "The row has no program").call(method, args);
    return lastResult;
  }

  /** The JVM's one server of this type, which the first row that asks for it starts. */
  public <S extends Server> S server(Class<S> type, Function<Jvm, S> start) {
    return shared.server(type, start);
  }

  /** The expected finding, as it was when the wait for it ended. */
  public Json finding() {
    return row.alarmIn(firstSight());
  }

  void checkDumps(Findings dumped) {
    if (row.isHealthy()) {
      assertThat(dumped.alarms()).as("alarms from the dumps of a healthy JVM").isEmpty();
      return;
    }
    // A starvation can be proven before its first stack is read.
    Json live = isStarvation(finding()) ? row.alarmIn(Findings.everIn(host())) : finding();
    // With no CPU times, a thread is seen to stand still only while the collector leaves what it
    // awaits in place.
    boolean isProvable =
        jvm().jdk().release() > 8 || !live.text("rule").matches("starvation-deadlock|stuck-task");
    assertThat(
            row.inDumps == CaseRow.InDumps.ALARM && isProvable
                ? dumped.alarms(row.pool)
                : dumped.document().where("findings", "pool", row.pool))
        .as("from dumps, beside %s, in %s", live, dumped.document())
        .anyMatch(
            found ->
                found.text("cause").equals(live.text("cause"))
                    && isAt(live, found.text("evidence.frame")));
  }

  /** A starvation can have several lines, which only its summary names. */
  private static boolean isAt(Json finding, String line) {
    if (isStarvation(finding)) {
      return finding.text("summary").contains(line);
    }
    String frame = finding.text("evidence.frame");
    // HotSpot puts a thread that waits for a monitor one line too far until the method is compiled.
    return frame.equals(line) || (finding.text("cause").equals("lock") && frame.equals(next(line)));
  }

  private static String next(String line) {
    return Pattern.compile("\\d+(?=\\)$)")
        .matcher(line)
        .replaceFirst(number -> String.valueOf(Integer.parseInt(number.group()) + 1));
  }

  private static boolean isStarvation(Json finding) {
    return finding.text("rule").equals("starvation-deadlock");
  }

  void saw(Findings findings) {
    firstSight = findings;
  }

  Findings firstSight() {
    return Objects.requireNonNull(firstSight, "The row has no finding");
  }

  String lastResult() {
    return lastResult;
  }

  Batch batch() {
    return shared.batch;
  }
}
