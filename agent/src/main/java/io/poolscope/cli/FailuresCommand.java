package io.poolscope.cli;

import io.poolscope.output.json.FailuresJson;
import io.poolscope.output.text.FindingsText;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "failures",
    description = "Show the exceptions that tasks threw, swallowed ones first.",
    footer = {"  java -jar poolscope.jar failures 4242"})
final class FailuresCommand extends Subcommand.Printing {
  @Mixin Target target = new Target();

  @Override
  public Integer call() throws IOException {
    return print(
        target.connect().get("/failures", "failures"), FailuresJson.class, FindingsText::failures);
  }
}
