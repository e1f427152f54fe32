package io.poolscope.runtime;

import io.poolscope.config.Option;
import io.poolscope.config.Options;
import io.poolscope.local.PrivateFiles;
import io.poolscope.model.AgentInfo;
import io.poolscope.model.Observations;
import io.poolscope.model.Snapshot;
import io.poolscope.render.Fields;
import io.poolscope.render.Report;
import io.poolscope.render.ReportFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.jspecify.annotations.Nullable;

/** The report option. */
final class ReportAtExit implements Feature {
  private final @Nullable String name;
  private final Observations seen;

  ReportAtExit(Options options, Observations seen) {
    this.name = options.get(Option.REPORT);
    this.seen = seen;
  }

  @Override
  public String name() {
    return "Writing the report " + name;
  }

  @Override
  public void finish(Snapshot last) throws IOException {
    if (name == null) {
      return;
    }
    AgentInfo agent = seen.agent();
    Path file = Paths.get(name.replace("%p", Long.toString(agent.pid))).toAbsolutePath();
    Fields report = Report.of(seen, last, true);
    ReportFormat format = ReportFormat.of(name);
    Path folder = file.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    PrivateFiles.write(file, out -> format.write(report, out));
  }
}
