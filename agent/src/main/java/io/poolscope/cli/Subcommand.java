package io.poolscope.cli;

import io.poolscope.output.json.Fields;
import io.poolscope.output.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command. It returns its exit status, or throws a {@link CommandRefused}. */
@Command(footerHeading = "%nExamples:%n", sortOptions = false)
abstract class Subcommand implements Callable<Integer> {
  // Picocli sets it.
  @SuppressWarnings("NullAway.Init")
  @Spec
  CommandSpec spec;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  final PrintWriter out() {
    return spec.commandLine().getOut();
  }

  final PrintWriter err() {
    return spec.commandLine().getErr();
  }

  /** A command that prints data, as text or as JSON. */
  abstract static class Printing extends Subcommand {
    @Option(names = "--json", description = "Print JSON instead of text.")
    boolean json;

    /** Returns {@link Tool#FINE}. */
    final int print(Fields document, Function<Fields, String> asText) throws IOException {
      if (json) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Json.write(document, bytes);
        out().print(bytes.toString("UTF-8"));
      } else {
        out().print(asText.apply(document));
      }
      out().flush();
      return Tool.FINE;
    }
  }
}
