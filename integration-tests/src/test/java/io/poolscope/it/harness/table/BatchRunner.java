package io.poolscope.it.harness.table;

import static org.assertj.core.api.Assertions.assertThat;

import demo.Heap;
import io.poolscope.it.harness.Eventually;
import io.poolscope.it.harness.Findings;
import io.poolscope.it.harness.Host;
import io.poolscope.it.harness.Jdk;
import io.poolscope.it.harness.Json;
import io.poolscope.it.harness.Jvm;
import io.poolscope.it.harness.Mode;
import io.poolscope.it.harness.QuietWatch;
import io.poolscope.it.harness.QuitDumps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import org.opentest4j.TestAbortedException;

/** Takes one batch from the start of its JVM to a verdict on each row. */
final class BatchRunner {
  /** Only the start of a JVM needs much CPU, and the tests beside the table need theirs. */
  private static final Semaphore STARTS = new Semaphore(2, true);

  private final Batch batch;
  private final List<RowVerdict> verdicts = new ArrayList<>();
  private final Map<CaseRow, Throwable> failures = new HashMap<>();
  private String transcripts = "";

  BatchRunner(Batch batch) {
    this.batch = batch;
  }

  void run() {
    try {
      Jvm.use(Jdk.require(batch.release()), batch.mode(), this::runIn);
    } catch (AssertionError | RuntimeException | IOException ofTheJvm) {
      batch.rows().forEach(row -> failures.put(row, ofTheJvm));
    }
    verdicts.stream()
        .filter(verdict -> verdict.failure() != null)
        .forEach(verdict -> failures.put(verdict.row, verdict.failure()));
  }

  /** Passes, fails or is skipped, as the row was. */
  void report(CaseRow row) {
    Throwable failure = failures.get(row);
    if (failure instanceof TestAbortedException skipped) {
      throw skipped;
    }
    if (failure != null) {
      Throwable note =
          new Throwable("With " + batch.rows() + ", the children were:\n" + transcripts);
      note.setStackTrace(new StackTraceElement[0]);
      AssertionError named =
          new AssertionError(batch.nameOf(row) + ": " + failure.getMessage(), failure);
      named.addSuppressed(note);
      throw named;
    }
  }

  private void runIn(Jvm jvm) {
    STARTS.acquireUninterruptibly();
    try (BatchHost shared = new BatchHost(batch, jvm)) {
      try {
        start(shared);
      } finally {
        STARTS.release();
      }
      awaitVerdicts(shared.host());
      checkDumps(shared);
      verdicts.forEach(verdict -> verdict.perform(verdict.row.lastChecks));
      if (batch.isHealthy()) {
        assertThat(Findings.everIn(shared.host()).alarms())
            .as("alarms for pools that no row names, in a healthy JVM")
            .allMatch(alarm -> batch.names(alarm.text("pool")));
      }
    } finally {
      transcripts = jvm.transcripts().collect(Collectors.joining("\n\n"));
    }
  }

  /** A dump is the same however the agent came. */
  private void checkDumps(BatchHost shared) {
    List<RowVerdict> dumped =
        verdicts.stream().filter(verdict -> verdict.row.inDumps != null).toList();
    if (batch.mode() == Mode.PREMAIN && !dumped.isEmpty()) {
      Findings findings = QuitDumps.judgeThree(shared.jvm, shared.host());
      dumped.forEach(verdict -> verdict.perform(List.of(run -> run.checkDumps(findings))));
    }
  }

  private void start(BatchHost shared) {
    Host host = shared.launch();
    batch.rows().forEach(row -> verdicts.add(new RowVerdict(row, shared)));
    verdicts.forEach(verdict -> verdict.perform(verdict.row.beforeAttach));
    host.attachIfAbsent();
    verdicts.forEach(verdict -> verdict.perform(verdict.row.afterAttach));
    if (batch.rows().stream().anyMatch(row -> row.collectsGarbage)) {
      host.create(Heap.class).call("collect");
    }
  }

  /**
   * One reading serves all rows, so none misses its finding while another waits for a slow rule.
   */
  private void awaitVerdicts(Host host) {
    boolean allCame =
        Eventually.comesTrue(
            QuietWatch.PATIENCE,
            () -> {
              Json stats = host.get(QuietWatch.STATS);
              Findings findings = Findings.everIn(host);
              verdicts.forEach(verdict -> verdict.read(stats, findings));
              return verdicts.stream().noneMatch(RowVerdict::isWaiting);
            });
    if (!allCame) {
      verdicts.forEach(RowVerdict::giveUpWaiting);
    }
  }
}
