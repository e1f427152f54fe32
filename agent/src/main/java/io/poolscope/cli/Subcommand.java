package io.poolscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.poolscope.log.Printable;
import io.poolscope.output.json.Document;
import io.poolscope.output.json.Json;
import io.poolscope.output.json.RawJson;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.StringJoiner;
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
      return print(new Answer(document, type, asText));
    }

    /** Returns its status. */
    final int print(Answer answer) throws IOException {
      out().print(json ? new String(Json.bytes(answer.document), UTF_8) : answer.text());
      out().flush();
      return answer.status;
    }

    /** For a command that says the same of one JVM as of each of several. */
    final int print(Targets targets, Replica.Work work) throws IOException, InterruptedException {
      if (!targets.areSeveral()) {
        return print(work.at(new Replica(targets.one(false))));
      }
      List<Replica> replicas = targets.replicas(false);
      Replica.workOnEach(replicas, work);
      return print(replicas, inTurn(replicas));
    }

    /** Returns the highest of their statuses. */
    final int print(List<Replica> replicas, String text) throws IOException {
      RawJson document =
          new RawJson().with("targets", replicas.stream().map(Replica::json).collect(toList()));
      out().print(json ? new String(Json.bytes(document), UTF_8) : text);
      out().flush();
      return replicas.stream().mapToInt(Replica::status).max().orElse(Tool.FINE);
    }

    static String inTurn(List<Replica> replicas) {
      StringJoiner all = new StringJoiner("\n");
      for (Replica replica : replicas) {
        Answer answer = replica.result();
        all.add(
            "== "
                + Printable.line(replica.address.name)
                + "\n"
                + (answer == null
                    ? "Failed: " + Printable.lines(replica.error(), "  ") + "\n"
                    : answer.text()));
      }
      return all.toString();
    }
  }
}
