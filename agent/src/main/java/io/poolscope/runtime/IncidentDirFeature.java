package io.poolscope.runtime;

import io.poolscope.local.PrivateFiles;
import io.poolscope.model.Doubts;
import io.poolscope.model.Finding;
import io.poolscope.model.Observations;
import io.poolscope.model.Snapshot;
import io.poolscope.output.incident.DiskWrites;
import io.poolscope.output.incident.IncidentFolder;
import io.poolscope.output.incident.IncidentReports;
import io.poolscope.output.json.ReportJson;
import java.io.IOException;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The incident-dir option. Reports are put together and written on a thread of its own. */
final class IncidentDirFeature implements Feature {
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final Duration AT_EXIT = Duration.ofSeconds(2);

  private final String path;
  private final Observations seen;
  private final DiskWrites writes;
  private @Nullable IncidentReports reports;

  IncidentDirFeature(String path, Observations seen) {
    this.path = path;
    this.seen = seen;
    writes = new DiskWrites("The incident-dir " + path, PATIENCE);
  }

  @Override
  public String name() {
    return "Saving incidents in " + path;
  }

  @Override
  public void start() {
    // Containers that share a folder often have the same pid.
    IncidentReports own = new IncidentReports(PrivateFiles.randomHex(8));
    writes.add("", () -> folder().open());
    new AgentThreads("incidents").newThread(() -> AgentThreads.keepRunning(writes::serve)).start();
    reports = own;
  }

  private IncidentFolder folder() {
    return new IncidentFolder(Paths.get(path).toAbsolutePath());
  }

  @Override
  public void tick(Snapshot snapshot) {
    saveIfDue(snapshot, false);
  }

  @Override
  public void finish(Snapshot last) {
    saveIfDue(last, true);
    writes.close(AT_EXIT);
  }

  private void saveIfDue(Snapshot tick, boolean isLast) {
    List<Finding> findings = seen.findings(true);
    String file = reports == null ? null : reports.due(findings, tick, isLast);
    if (file != null) {
      Snapshot snapshot = isLast ? tick : seen.snapshot();
      Doubts doubts = seen.doubts();
      writes.add(
          file,
          new DiskWrites.Write() {
            // Made once, since its advice is costly and a full disk is tried again and again.
            private @Nullable ReportJson report;

            @Override
            public void run() throws IOException {
              report =
                  report != null ? report : new ReportJson(seen, snapshot, doubts, findings, true);
              folder().save(file, report);
            }
          });
    }
  }

  @Override
  public List<String> degraded() {
    return writes.degraded();
  }
}
