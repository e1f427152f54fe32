package io.poolscope.cli;

import io.poolscope.output.json.LeaksJson;
import io.poolscope.output.text.FindingsText;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "leaks",
    description = "Show the ThreadLocals that tasks left on their workers.",
    footer = {"  java -jar poolscope.jar leaks 4242"})
final class LeaksCommand extends Subcommand.Printing {
  @Mixin Target target = new Target();

  @Override
  public Integer call() throws IOException {
    return print(target.connect().get("/leaks", "leaks"), LeaksJson.class, FindingsText::leaks);
  }
}
