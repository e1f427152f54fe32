package io.poolscope.runtime;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.poolscope.config.Option;
import io.poolscope.config.Options;
import io.poolscope.local.PrivateFiles;
import io.poolscope.log.Log;
import io.poolscope.model.AgentInfo;
import io.poolscope.model.Finding;
import io.poolscope.model.Observations;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import io.poolscope.model.Snapshot;
import io.poolscope.output.json.ReportJson;
import io.poolscope.output.report.ReportFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report option. */
final class ReportAtExit implements Feature {
  /** Most hooks have ended by then, and one report is all that is written. */
  private static final long FIRST_DRAFT_NANOS = MILLISECONDS.toNanos(50);

  private static final long DRAFT_NANOS = MILLISECONDS.toNanos(2000);
  private static final String IS_DRAFT =
      "The JVM's shutdown hooks were still running when this report was written.";

  private final @Nullable String name;
  private final Observations seen;
  private volatile boolean finishing;

  ReportAtExit(Options options, Observations seen) {
    this.name = options.get(Option.REPORT);
    this.seen = seen;
  }

  @Override
  public String name() {
    return "Writing the report " + name;
  }

  /** Keeps a report on disk while shutdown hooks run, in case one hangs or halts the JVM. */
  void writeUntilFinished(Supplier<Snapshot> asIfLast, Function<Snapshot, List<Finding>> verdict) {
    for (long pause = FIRST_DRAFT_NANOS; !finishing; pause = DRAFT_NANOS) {
      AgentThreads.pause(pause);
      try {
        draft(asIfLast, verdict);
      } catch (IOException | RuntimeException | OutOfMemoryError failure) {
        Log.debug(name() + " failed", failure);
      }
    }
  }

  private synchronized void draft(
      Supplier<Snapshot> asIfLast, Function<Snapshot, List<Finding>> verdict) throws IOException {
    if (!finishing) {
      Snapshot snapshot = asIfLast.get();
      List<String> unseen = new ArrayList<>(snapshot.samples.blindSpots);
      unseen.add(IS_DRAFT);
      ReportJson report =
          new ReportJson(
              seen, snapshot, seen.doubts(), atExit(verdict.apply(snapshot), snapshot), true);
      report.blindSpots = unseen;
      write(report);
    }
  }

  void stopDrafts() {
    finishing = true;
  }

  @Override
  public synchronized void finish(Snapshot last) throws IOException {
    if (name != null) {
      write(new ReportJson(seen, last, seen.doubts(), atExit(seen.findings(true), last), true));
    }
  }

  private static List<Finding> atExit(List<Finding> findings, Snapshot last) {
    List<Finding> all = new ArrayList<>(findings);
    all.replaceAll(finding -> mayBeIntended(finding, last) ? finding.with(Severity.INFO) : finding);
    return all;
  }

  /**
   * Tests fail tasks and fill pools on purpose, and whether that still shows at exit depends on
   * which ran last. A failure that nobody read, or a future that was dropped, has a finding of its
   * own.
   */
  private static boolean mayBeIntended(Finding finding, Snapshot last) {
    boolean isOnLoad =
        Stream.of(
                RuleName.REJECTING,
                RuleName.BACKLOG,
                RuleName.MAX_UNREACHABLE,
                RuleName.MIXED_WORKLOAD,
                RuleName.SLOWDOWN)
            .anyMatch(rule -> rule.id().equals(finding.rule));
    return finding.rule.equals(RuleName.FAILING_TASKS.id())
        || (last.tests.areOver && isOnLoad && !finding.evidence.containsKey("threshold"));
  }

  private void write(ReportJson report) throws IOException {
    if (name == null) {
      return;
    }
    AgentInfo agent = seen.agent();
    Path file = Paths.get(name.replace("%p", Long.toString(agent.pid))).toAbsolutePath();

    ReportFormat format = ReportFormat.of(name);
    Path folder = file.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    PrivateFiles.write(file, out -> format.write(report, out));
  }
}
