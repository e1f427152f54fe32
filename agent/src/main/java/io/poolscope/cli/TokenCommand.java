package io.poolscope.cli;

import io.poolscope.log.Printable;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "token",
    description = "Print the agent's own token.",
    footer = {"  java -jar poolscope.jar token 4242"})
final class TokenCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "<pid>", description = "A JVM on this machine.")
  long pid;

  @Override
  public Integer call() throws IOException {
    out().println(Printable.line(LocalJvm.of(pid).agent().token()));
    return Tool.FINE;
  }
}
