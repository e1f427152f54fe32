package io.poolscope.cli;

import io.poolscope.log.Printable;
import io.poolscope.output.json.FindingJson;
import io.poolscope.output.json.FindingsJson;
import io.poolscope.output.json.HeaderJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.text.FindingsText;
import io.poolscope.output.text.StatsText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "Print the findings of saved JSON reports, and fail a build on them.",
    footer = {
      "  java -jar poolscope.jar check target/poolscope-*.json",
      "  java -jar poolscope.jar check incident.json --fail-on critical"
    })
final class CheckCommand extends Subcommand.Printing {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "Written by the report option or command.")
  List<Path> files = new ArrayList<>();

  @Mixin FailOn failOn = new FailOn();

  @Override
  public Integer call() throws IOException {
    List<RawJson> findings = new ArrayList<>();
    List<String> unclear = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (Path file : files) {
      RawJson report = SavedReports.read(file);
      FindingsJson saved = report.as(FindingsJson.class);
      List<FindingJson> own = saved.findings;
      unclear.addAll(saved.unclear);
      report
          .objects("findings")
          .forEach(each -> findings.add(each.with("report", file.toString())));
      String name = Printable.line(file.toString());
      text.append(text.length() == 0 ? "" : "\n")
          .append(name)
          .append(own.isEmpty() ? ": " : ":\n")
          .append(FindingsText.findings(own));
      saved.unclear.forEach(
          sentence -> text.append("Unclear: ").append(Printable.line(sentence)).append('\n'));
      if (saved.coversPoolsOnly()) {
        text.append("It is from an older agent, which looked at pools only.\n");
      }
      String limitations = StatsText.limitations(report.as(HeaderJson.class).agent);
      if (!limitations.isEmpty()) {
        err().print(name + ":" + limitations);
      }
    }
    findings.sort(
        Comparator.comparing(
            each -> FailOn.severity(each.as(FindingJson.class)), Comparator.reverseOrder()));
    RawJson all = new RawJson().with("findings", findings).with("unclear", unclear);
    print(all, FindingsJson.class, document -> text.toString());
    return failOn.status(all.as(FindingsJson.class));
  }
}
