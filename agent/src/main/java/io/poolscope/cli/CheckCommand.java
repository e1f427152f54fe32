package io.poolscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.cli.check.Baseline;
import io.poolscope.cli.check.CheckResult;
import io.poolscope.cli.check.JUnitXml;
import io.poolscope.log.Printable;
import io.poolscope.model.Figures;
import io.poolscope.output.json.FindingsJson;
import io.poolscope.output.json.HeaderJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.text.StatsText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description =
        "Print the findings of saved JSON reports as one result, and fail a build on them.",
    footer = {
      "  java -jar poolscope.jar check target/poolscope",
      "  java -jar poolscope.jar check target/poolscope --write-baseline known.txt",
      "  java -jar poolscope.jar check target/poolscope --baseline known.txt",
      "  java -jar poolscope.jar check incident.json --fail-on critical"
    })
final class CheckCommand extends Subcommand.Printing {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE|DIR",
      description = "Written by the report option or command. A folder is searched to any depth.")
  List<Path> given = new ArrayList<>();

  @Mixin FailOn failOn = new FailOn();

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "Let the findings in this file pass.")
  @Nullable Path baseline;

  @Option(
      names = "--write-baseline",
      paramLabel = "FILE",
      description = "Save the findings that would fail, and exit with 0.")
  @Nullable Path newBaseline;

  @Option(
      names = "--junit-xml",
      paramLabel = "FILE",
      description = "Also save the result as JUnit XML.")
  @Nullable Path junitXml;

  @Override
  public Integer call() throws IOException {
    if (baseline != null && newBaseline != null) {
      throw CommandRefused.wrongUsage("Give --baseline or --write-baseline, not both.");
    }
    CheckResult result =
        new CheckResult(failOn.threshold, readBaseline(baseline != null ? baseline : newBaseline));
    for (Path file : SavedReports.among(given)) {
      RawJson report = SavedReports.read(file);
      result.add(file.toString(), report);
      String limitations = StatsText.limitations(report.as(HeaderJson.class).agent);
      if (!limitations.isEmpty()) {
        err().print(Printable.line(file.toString()) + ":" + limitations);
      }
    }
    if (junitXml != null) {
      write(junitXml, JUnitXml.of(result));
    }
    if (newBaseline != null) {
      write(newBaseline, result.newBaseline());
      String wrote =
          "Wrote "
              + Figures.counted(result.keys().size(), "finding")
              + " to "
              + Printable.line(newBaseline.toString())
              + ".\n";
      return print(result.json(), FindingsJson.class, document -> wrote);
    }
    print(result.json(), FindingsJson.class, document -> result.text());
    if (result.fails() && baseline != null && Files.notExists(baseline)) {
      err()
          .println(
              "There is no baseline "
                  + Printable.line(baseline.toString())
                  + " yet. --write-baseline makes one.");
    }
    return result.fails() ? Tool.FINDING : Tool.FINE;
  }

  private static Baseline readBaseline(@Nullable Path file) {
    try {
      return file == null ? new Baseline() : Baseline.read(file);
    } catch (IOException unreadable) {
      throw CommandRefused.wrongUsage(
          "Cannot read " + file + " as a baseline: " + unreadable.getMessage() + ".");
    }
  }

  private static void write(Path file, String text) {
    try {
      Path folder = file.toAbsolutePath().getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.write(file, text.getBytes(UTF_8));
    } catch (IOException unwritable) {
      throw new CommandRefused("Cannot write " + file + " (" + unwritable + ").");
    }
  }
}
