package io.poolscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.output.json.Document;
import io.poolscope.output.json.Json;
import io.poolscope.output.json.RawJson;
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

    /** As JSON it keeps the fields that this version does not know. Returns {@link Tool#FINE}. */
    final <T extends Document> int print(
        RawJson document, Class<T> type, Function<T, String> asText) throws IOException {
      out().print(json ? new String(Json.bytes(document), UTF_8) : asText.apply(document.as(type)));
      out().flush();
      return Tool.FINE;
    }
  }
}
