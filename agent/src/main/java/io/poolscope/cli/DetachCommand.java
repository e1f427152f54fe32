package io.poolscope.cli;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "detach",
    description = "Stop the agent, and restore the JVM's classes.",
    footer = {"  java -jar poolscope.jar detach 4242"})
final class DetachCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "<pid>", description = "A JVM on this machine.")
  long pid;

  @Override
  public Integer call() throws IOException, InterruptedException {
    LocalJvm.of(pid).detach();
    out().println("Detached from JVM " + pid + ".");
    return Tool.FINE;
  }
}
