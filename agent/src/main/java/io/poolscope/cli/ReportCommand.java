package io.poolscope.cli;

import io.poolscope.local.PrivateFiles;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.report.ReportFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "report",
    description =
        "Save all that the agent knows to a file, or turn a saved JSON report into a page.",
    footer = {
      "  java -jar poolscope.jar report 4242 -o incident.html",
      "  java -jar poolscope.jar report 4242 -o incident.json",
      "  java -jar poolscope.jar report incident.json -o incident.html"
    })
final class ReportCommand extends Subcommand {
  @Mixin Target target = new Target();

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "Ending in .html for the dashboard as one file, or in .json.")
  String name = "";

  @Override
  public Integer call() throws IOException {
    ReportFormat format;
    try {
      format = ReportFormat.of(name);
    } catch (IllegalArgumentException unknown) {
      throw CommandRefused.wrongUsage(String.valueOf(unknown.getMessage()));
    }
    Path file = Paths.get(name).toAbsolutePath();
    Path saved = target.saved();
    RawJson report =
        saved != null ? SavedReports.read(saved) : target.connect().get("/report", "pools");
    try {
      PrivateFiles.write(file, out -> format.write(report, out));
    } catch (IOException unwritable) {
      throw new CommandRefused(
          "Cannot write "
              + file
              + " ("
              + unwritable
              + "). Give -o a file in a folder that you can write to.");
    }
    out().println("Wrote " + file);
    return Tool.FINE;
  }
}
