package io.poolscope.cli;

import static java.util.Objects.requireNonNull;

import io.poolscope.model.Figures;
import io.poolscope.output.json.DoctorJson;
import io.poolscope.output.json.FindingsJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.json.StatsJson;
import io.poolscope.output.text.DoctorText;
import io.poolscope.output.text.ReplicasText;
import io.poolscope.output.text.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "doctor",
    description =
        "Say what is wrong and what to do: in a JVM, in thread dumps, or in a saved report.",
    footer = {
      "  java -jar poolscope.jar doctor 4242",
      "  java -jar poolscope.jar doctor 4242 --watch 30s --fail-on critical",
      "  java -jar poolscope.jar doctor http://127.0.0.1:7665 --json",
      "  java -jar poolscope.jar doctor shop.jar --all",
      "  java -jar poolscope.jar doctor dump1.txt dump2.txt dump3.txt",
      "  kubectl logs shop | java -jar poolscope.jar doctor -"
    })
final class DoctorCommand extends Subcommand.Printing {

  @Mixin Targets target = new Targets();

  @Parameters(
      index = "1..*",
      paramLabel = "FILE",
      description = "More thread dumps, where the target is one. A dash is standard input.")
  List<String> moreFiles = new ArrayList<>();

  @Option(
      names = "--app-packages",
      paramLabel = "a.b,c.d",
      description = "The application's packages, where the guess from a dump is wrong.")
  @Nullable String appPackages;

  @Option(
      names = "--watch",
      paramLabel = "DURATION",
      converter = Durations.class,
      description = "How long to watch; 10s by default. Up to a minute while a rule cannot decide.")
  Duration watch = Duration.ofSeconds(10);

  @Mixin FailOn failOn = new FailOn();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (target.name.equals(DoctorFiles.STDIN)
        || target.saved() != null
        || (!moreFiles.isEmpty()
            && !target.areSeveral()
            && !AgentAddress.isPidOrUrl(target.name))) {
      return print(ofFiles());
    }
    if (!moreFiles.isEmpty()) {
      throw CommandRefused.wrongUsage(
          "Give files, or else targets joined with commas: "
              + moreFiles.get(0)
              + " is one too many.");
    }
    return target.areSeveral()
        ? ofSeveral()
        : print(examination().of(target.one(false), err()::println, err()));
  }

  private Examination examination() {
    return new Examination(watch, failOn, appPackages);
  }

  private int ofSeveral() throws IOException, InterruptedException {
    List<Replica> replicas = target.replicas(false);
    Map<Replica, Examination> examinations = new HashMap<>();
    replicas.forEach(replica -> examinations.put(replica, examination()));
    err()
        .println(
            "Watching "
                + Figures.counted(replicas.size(), "JVM")
                + " for "
                + Figures.duration(watch.toMillis())
                + " or more.");
    Replica.workOnEach(
        replicas,
        replica ->
            requireNonNull(examinations.get(replica))
                .of(
                    replica.address,
                    warning -> err().println(Table.text(replica.address.name) + ": " + warning),
                    new PrintWriter(new StringWriter())));
    ReplicasText text = new ReplicasText();
    for (Replica replica : replicas) {
      Answer answer = replica.result();
      if (answer == null) {
        text.addFailed(replica.address.name, replica.error());
      } else {
        text.add(
            replica.address.name,
            answer.document.as(FindingsJson.class),
            requireNonNull(examinations.get(replica)).degraded,
            answer.text().split("\n", 2)[0]);
      }
    }
    return print(replicas, text.toString());
  }

  private Answer ofFiles() throws IOException {
    List<String> names = new ArrayList<>(moreFiles);
    names.add(0, target.name);
    try {
      DoctorFiles files = new DoctorFiles(names);
      return files.report != null
          ? ofReport(files.report)
          : examination().ofDumps(files.dumps, null, Collections.emptyList());
    } catch (OutOfMemoryError full) {
      throw CommandRefused.wrongUsage(
          "That does not fit in this command's heap. Give fewer dumps, or more heap, as in: java -Xmx4g -jar poolscope.jar");
    }
  }

  private Answer ofReport(RawJson report) {
    StatsJson stats = report.as(StatsJson.class);
    return new Answer(
        report,
        DoctorJson.class,
        document -> DoctorText.ofReport(document, stats),
        failOn.status(report.as(FindingsJson.class)));
  }
}
