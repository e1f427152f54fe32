package io.poolscope.cli;

import static java.util.stream.Collectors.joining;

import io.poolscope.output.json.ChangeJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.text.ChangeText;
import io.poolscope.output.text.Table;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A change that is checked on every JVM before it is made on any. */
final class ResizeOfSeveral {
  private final List<Replica> replicas;
  private final String path;
  private boolean wasMade;

  ResizeOfSeveral(List<Replica> replicas, String path) {
    this.replicas = replicas;
    this.path = path;
  }

  void run(RawJson body, boolean dryRun) throws InterruptedException {
    // An agent too old for "expect" must refuse the check, not the change.
    Replica.workOnEach(
        replicas,
        replica ->
            send(replica, RawJson.of(body).with("dryRun", true).with("expect", new RawJson())));
    wasMade = !dryRun && replicas.stream().allMatch(replica -> replica.failure == null);
    if (wasMade) {
      Replica.workOnEach(
          replicas,
          replica ->
              send(
                  replica,
                  RawJson.of(body)
                      .with(
                          "expect",
                          Objects.requireNonNull(replica.answer).document.get("before"))));
    }
  }

  private Answer send(Replica replica, RawJson body) throws IOException {
    return new Answer(
        replica.address.connect().send("PATCH", path, body),
        ChangeJson.Outcome.class,
        ChangeText::outcome);
  }

  /** Which have changed, and how to undo that. */
  String conclusion() {
    if (!wasMade) {
      String failed = names(replica -> replica.failure != null);
      return failed.isEmpty()
          ? ""
          : "\nNothing was changed anywhere, as the check failed on " + failed + ".\n";
    }
    String undo =
        replicas.stream()
            .filter(replica -> changeOf(replica) != null)
            .map(
                replica ->
                    "  java -jar poolscope.jar revert "
                        + Table.text(replica.address.name)
                        + " "
                        + changeOf(replica)
                        + "\n")
            .collect(joining());
    return "\n"
        + line("Changed: ", replica -> changeOf(replica) != null)
        + line(
            "Had these settings already: ",
            replica -> replica.failure == null && changeOf(replica) == null)
        + line(
            "Not changed: ",
            replica -> replica.failure != null && !(replica.failure instanceof NoAnswer))
        + line(
            "Gave no answer, so see the changes command: ",
            replica -> replica.failure instanceof NoAnswer)
        + (undo.isEmpty() ? "" : "To undo it:\n" + undo);
  }

  private static @Nullable Long changeOf(Replica replica) {
    Answer result = replica.result();
    return result == null ? null : result.document.as(ChangeJson.Outcome.class).id;
  }

  private String line(String label, Predicate<Replica> among) {
    String names = names(among);
    return names.isEmpty() ? "" : label + names + ".\n";
  }

  private String names(Predicate<Replica> among) {
    return replicas.stream()
        .filter(among)
        .map(replica -> Table.text(replica.address.name))
        .collect(joining(", "));
  }
}
