package io.poolscope.cli;

import io.poolscope.output.json.ChangeJson;
import io.poolscope.output.text.ChangeText;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "changes",
    description = "Show who changed which setting, when and why.",
    footer = "  java -jar poolscope.jar changes 4242")
final class ChangesCommand extends Subcommand.Printing {
  @Mixin Targets target = new Targets();

  @Override
  public Integer call() throws IOException, InterruptedException {
    return print(
        target,
        replica ->
            new Answer(
                replica.address.connect().get("/changes", "changes"),
                ChangeJson.Listing.class,
                ChangeText::log));
  }
}
