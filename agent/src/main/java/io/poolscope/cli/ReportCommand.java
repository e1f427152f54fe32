package io.poolscope.cli;

import io.poolscope.dump.census.DumpCensus;
import io.poolscope.local.PrivateFiles;
import io.poolscope.model.ApplicationPackages;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.report.ReportFormat;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description =
        "Save all that the agent knows to a file, or turn a JSON report or thread dumps into a page.",
    footer = {
      "  java -jar poolscope.jar report 4242 -o incident.html",
      "  java -jar poolscope.jar report 4242 -o incident.json",
      "  java -jar poolscope.jar report incident.json -o incident.html",
      "  java -jar poolscope.jar report dump1.txt dump2.txt -o incident.html"
    })
final class ReportCommand extends Subcommand {
  @Mixin Target target = new Target();

  @Parameters(
      index = "1..*",
      paramLabel = "FILE",
      description = "More thread dumps, where the target is one. A dash is standard input.")
  List<String> moreFiles = new ArrayList<>();

  @Option(
      names = "--app-packages",
      paramLabel = "a.b,c.d",
      description = "The application's packages, where the guess from a dump is wrong.")
  @Nullable String appPackages;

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
    boolean isFile =
        target.saved() != null || target.name.equals(DoctorFiles.STDIN) || !moreFiles.isEmpty();
    RawJson report = isFile ? ofFiles(format) : target.connect().get("/report", "pools");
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

  private RawJson ofFiles(ReportFormat format) {
    List<String> names = new ArrayList<>(moreFiles);
    names.add(0, target.name);
    DoctorFiles files = new DoctorFiles(names);
    if (files.report != null) {
      return files.report;
    }
    if (format != ReportFormat.HTML) {
      throw CommandRefused.wrongUsage(
          "Thread dumps make a page, so give -o a name that ends in .html. For JSON, there is doctor --json.");
    }
    ApplicationPackages packages =
        appPackages == null ? null : ApplicationPackages.parse(appPackages);
    return new DumpReport(DumpCensus.of(files.dumps.dumps, packages, null))
        .document(new File(target.name).getName());
  }
}
