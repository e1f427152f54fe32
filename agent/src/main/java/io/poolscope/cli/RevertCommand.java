package io.poolscope.cli;

import io.poolscope.output.json.ChangeJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.text.ChangeText;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "revert",
    description = "Undo one change, unless its settings have changed again since.",
    footer = "  java -jar poolscope.jar revert 4242 3")
final class RevertCommand extends Subcommand.Printing {
  @Mixin Target target = new Target();

  @Parameters(index = "1", paramLabel = "<id>", description = "An id from the changes command.")
  long id;

  @Option(names = "--reason", paramLabel = "TEXT", description = "For the change log.")
  @Nullable String reason;

  @Override
  public Integer call() throws IOException {
    RawJson body = new RawJson().with("reason", reason);
    return print(
        target.connectToChange().send("POST", "/changes/" + id + "/revert", body),
        ChangeJson.Outcome.class,
        ChangeText::outcome);
  }
}
