package io.poolscope.cli;

import io.poolscope.dump.DumpReader;
import io.poolscope.dump.census.DumpCensus;
import io.poolscope.log.Printable;
import io.poolscope.model.ApplicationPackages;
import io.poolscope.model.Figures;
import io.poolscope.output.json.DoctorJson;
import io.poolscope.output.json.FindingsJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.json.StatsJson;
import io.poolscope.output.text.DoctorText;
import io.poolscope.output.text.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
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
      "  java -jar poolscope.jar doctor dump1.txt dump2.txt dump3.txt",
      "  kubectl logs shop | java -jar poolscope.jar doctor -"
    })
final class DoctorCommand extends Subcommand.Printing {
  private static final long LONGEST_WAIT_MILLIS = 60_000;
  private static final long ALARMED_WAIT_MILLIS = 30_000;
  private static final long POLL_MILLIS = 500;

  @Mixin Target target = new Target();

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
        || (!moreFiles.isEmpty() && !Target.isAgent(target.name))) {
      return ofFiles();
    }
    if (!moreFiles.isEmpty()) {
      throw CommandRefused.wrongUsage(
          "Give one pid or URL, or else files: " + moreFiles.get(0) + " is one too many.");
    }
    LocalJvm jvm = target.local();
    if (appPackages != null && (jvm == null || jvm.hasAgent())) {
      throw CommandRefused.wrongUsage(
          "--app-packages is for dumps. An agent that runs has its option app-packages.");
    }
    try {
      if (jvm != null) {
        jvm.attach(
            appPackages == null ? "" : "app-packages=" + appPackages.replace(',', ';'),
            err()::println);
      }
    } catch (NoRoom refusal) {
      String reason = String.valueOf(refusal.getMessage());
      err().println(Printable.line(reason));
      err()
          .println(
              "Reading its own thread dumps for "
                  + Figures.duration(watch.toMillis())
                  + " in place of that.");
      OwnDumps own = Objects.requireNonNull(jvm).takeDumps(watch);
      return ofDumps(own.dumps, own.gcShare, Collections.singletonList(reason));
    }
    return ofAgent(target.connect());
  }

  private int ofFiles() throws IOException {
    List<String> names = new ArrayList<>(moreFiles);
    names.add(0, target.name);
    try {
      DoctorFiles files = new DoctorFiles(names);
      return files.report != null
          ? ofReport(files.report)
          : ofDumps(files.dumps, null, Collections.emptyList());
    } catch (OutOfMemoryError full) {
      throw CommandRefused.wrongUsage(
          "That does not fit in this command's heap. Give fewer dumps, or more heap, as in: java -Xmx4g -jar poolscope.jar");
    }
  }

  private int ofReport(RawJson report) throws IOException {
    StatsJson stats = report.as(StatsJson.class);
    print(report, DoctorJson.class, document -> DoctorText.ofReport(document, stats));
    return failOn.status(report.as(FindingsJson.class));
  }

  private int ofDumps(DumpReader reader, @Nullable Double gcShare, List<String> moreDoubts)
      throws IOException {
    DumpVerdict verdict =
        new DumpVerdict(
            DumpCensus.of(
                reader.dumps,
                appPackages == null ? null : ApplicationPackages.parse(appPackages),
                gcShare),
            moreDoubts);
    print(
        RawJson.of(verdict.document),
        FindingsJson.class,
        document -> DoctorText.ofDumps(document, verdict.read));
    return failOn.status(verdict.document);
  }

  private int ofAgent(AgentClient agent) throws IOException, InterruptedException {
    long start = System.nanoTime();
    RawJson answer = agent.findingsAndResolved();
    FindingsJson findings = answer.as(FindingsJson.class);
    long watched = 0;
    Progress progress = new Progress();
    while (watched < watch.toMillis()
        || (watched < LONGEST_WAIT_MILLIS && isUndecided(findings, watched))) {
      progress.show(watched, findings);
      Thread.sleep(POLL_MILLIS);
      answer = agent.findingsAndResolved();
      findings = answer.as(FindingsJson.class);
      watched = (System.nanoTime() - start) / 1_000_000;
    }
    progress.end();
    StatsJson stats = agent.get("/stats", "pools").as(StatsJson.class);
    long seconds = watched / 1000;
    print(
        answer, DoctorJson.class, document -> DoctorText.verdict(document, stats, seconds * 1000));
    return failOn.status(findings);
  }

  /** With an alarm in hand, someone on call should not wait for a second one's last doubts. */
  private boolean isUndecided(FindingsJson findings, long watched) {
    boolean alarmed = failOn.status(findings.findings) != Tool.FINE;
    return !findings.tooEarly.isEmpty() && !(alarmed && watched >= ALARMED_WAIT_MILLIS);
  }

  /** One line on stderr for each phase, with a dot for each second. */
  private final class Progress {
    private String phase = "";
    private long dots;

    void show(long watched, FindingsJson findings) {
      if (watched < watch.toMillis()) {
        enter("Watching for " + Figures.duration(watch.toMillis()), "");
      } else {
        enter("Watching for longer", ", as it is too early to tell: " + findings.tooEarly.get(0));
      }
      for (; dots < watched / 1000; dots++) {
        err().print('.');
      }
      err().flush();
    }

    private void enter(String next, String detail) {
      if (!next.equals(phase)) {
        end();
        phase = next;
        err().print(next + Table.text(detail) + " ");
      }
    }

    void end() {
      if (!phase.isEmpty()) {
        err().println();
      }
    }
  }
}
