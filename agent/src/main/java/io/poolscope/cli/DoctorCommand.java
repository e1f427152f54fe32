package io.poolscope.cli;

import io.poolscope.model.Figures;
import io.poolscope.output.json.FindingsJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.json.StatsJson;
import io.poolscope.output.text.DoctorText;
import io.poolscope.output.text.Table;
import java.io.IOException;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "doctor",
    description = "Attach if need be, watch every thread, and say what is wrong and what to do.",
    footer = {
      "  java -jar poolscope.jar doctor 4242",
      "  java -jar poolscope.jar doctor 4242 --watch 30s --fail-on critical",
      "  java -jar poolscope.jar doctor http://127.0.0.1:7665 --json"
    })
final class DoctorCommand extends Subcommand.Printing {
  private static final long LONGEST_WAIT_MILLIS = 60_000;
  private static final long ALARMED_WAIT_MILLIS = 30_000;
  private static final long POLL_MILLIS = 500;

  @Mixin Target target = new Target();

  @Option(
      names = "--watch",
      paramLabel = "DURATION",
      converter = Durations.class,
      description = "How long to watch; 10s by default. Up to a minute while a rule cannot decide.")
  Duration watch = Duration.ofSeconds(10);

  @Mixin FailOn failOn = new FailOn();

  @Override
  public Integer call() throws IOException, InterruptedException {
    LocalJvm jvm = target.local();
    if (jvm != null) {
      jvm.attach("", err()::println);
    }
    AgentClient agent = target.connect();
    long start = System.nanoTime();
    RawJson answer = agent.get("/findings", "findings");
    FindingsJson findings = answer.as(FindingsJson.class);
    long watched = 0;
    Progress progress = new Progress();
    while (watched < watch.toMillis()
        || (watched < LONGEST_WAIT_MILLIS && isUndecided(findings, watched))) {
      progress.show(watched, findings);
      Thread.sleep(POLL_MILLIS);
      answer = agent.get("/findings", "findings");
      findings = answer.as(FindingsJson.class);
      watched = (System.nanoTime() - start) / 1_000_000;
    }
    progress.end();
    StatsJson stats = agent.get("/stats", "pools").as(StatsJson.class);
    long seconds = watched / 1000;
    print(
        answer,
        FindingsJson.class,
        document -> DoctorText.verdict(document, stats, seconds * 1000));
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
