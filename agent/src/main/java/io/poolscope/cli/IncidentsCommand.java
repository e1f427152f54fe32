package io.poolscope.cli;

import io.poolscope.output.json.IncidentsJson;
import io.poolscope.output.text.IncidentsText;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "incidents",
    description =
        "List the incidents of an agent or an incident-dir, newest first, each at its peak.",
    footer = {
      "  java -jar poolscope.jar incidents 4242",
      "  java -jar poolscope.jar incidents /var/log/poolscope"
    })
final class IncidentsCommand extends Subcommand.Printing {
  @Mixin Target target = new Target();

  @Override
  public Integer call() throws IOException {
    Path saved = target.saved();
    return print(
        saved == null
            ? target.connect().get("/incidents", "incidents")
            : SavedIncidents.in(saved, err()::println),
        IncidentsJson.class,
        IncidentsText::of);
  }
}
