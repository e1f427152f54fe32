package io.poolscope.cli;

import io.poolscope.log.Printable;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "attach",
    description = "Start the agent in a running JVM, and print its URL.",
    footer = {
      "  java -jar poolscope.jar attach 4242",
      "  java -jar poolscope.jar attach 4242 port=0,app=orders"
    })
final class AttachCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "<pid>", description = "A JVM on this machine.")
  long pid;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "<options>",
      description = "key=value,key=value, as after -javaagent.")
  String options = "";

  @Override
  public Integer call() throws IOException, InterruptedException {
    String url = LocalJvm.of(pid).attach(options, err()::println).url();
    if (url == null) {
      err().println("The agent runs in JVM " + pid + ", and serves no port.");
    } else {
      out().println(Printable.line(url));
    }
    return Tool.FINE;
  }
}
