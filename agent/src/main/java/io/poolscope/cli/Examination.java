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
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The doctor at one JVM, or at its thread dumps. */
final class Examination {
  private static final long LONGEST_WAIT_MILLIS = 60_000;
  private static final long ALARMED_WAIT_MILLIS = 30_000;
  private static final long POLL_MILLIS = 500;

  /** What did not work in the agent, once it has been examined. */
  List<String> degraded = Collections.emptyList();

  private final Duration watch;
  private final FailOn failOn;
  private final @Nullable String appPackages;

  Examination(Duration watch, FailOn failOn, @Nullable String appPackages) {
    this.watch = watch;
    this.failOn = failOn;
    this.appPackages = appPackages;
  }

  /** Attaches where it has to. */
  Answer of(AgentAddress address, Consumer<String> warnings, PrintWriter progress)
      throws IOException, InterruptedException {
    LocalJvm jvm = address.local();
    if (appPackages != null && (jvm == null || jvm.hasAgent())) {
      throw CommandRefused.wrongUsage(
          "--app-packages is for dumps. An agent that runs has its option app-packages.");
    }
    try {
      if (jvm != null) {
        jvm.attach(
            appPackages == null ? "" : "app-packages=" + appPackages.replace(',', ';'), warnings);
      }
    } catch (NoRoom refusal) {
      String reason = String.valueOf(refusal.getMessage());
      warnings.accept(Printable.line(reason));
      warnings.accept(
          "Reading its own thread dumps for "
              + Figures.duration(watch.toMillis())
              + " in place of that.");
      OwnDumps own = Objects.requireNonNull(jvm).takeDumps(watch);
      return ofDumps(own.dumps, own.gcShare, Collections.singletonList(reason));
    }
    return ofAgent(address.connect(), new Progress(progress));
  }

  Answer ofDumps(DumpReader reader, @Nullable Double gcShare, List<String> moreDoubts) {
    DumpVerdict verdict =
        new DumpVerdict(
            DumpCensus.of(
                reader.dumps,
                appPackages == null ? null : ApplicationPackages.parse(appPackages),
                gcShare),
            moreDoubts);
    return new Answer(
        RawJson.of(verdict.document),
        FindingsJson.class,
        document -> DoctorText.ofDumps(document, verdict.read),
        failOn.status(verdict.document));
  }

  private Answer ofAgent(AgentClient agent, Progress progress) throws InterruptedException {
    long start = System.nanoTime();
    RawJson answer = agent.findingsAndResolved();
    FindingsJson findings = answer.as(FindingsJson.class);
    long watched = 0;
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
    degraded = stats.agent.degraded;
    long seconds = watched / 1000;
    return new Answer(
        answer,
        DoctorJson.class,
        document -> DoctorText.verdict(document, stats, seconds * 1000),
        failOn.status(findings));
  }

  /** With an alarm in hand, someone on call should not wait for a second one's last doubts. */
  private boolean isUndecided(FindingsJson findings, long watched) {
    boolean alarmed = failOn.status(findings.findings) != Tool.FINE;
    return !findings.tooEarly.isEmpty() && !(alarmed && watched >= ALARMED_WAIT_MILLIS);
  }

  /** One line on stderr for each phase, with a dot for each second. */
  private final class Progress {
    private final PrintWriter out;
    private String phase = "";
    private long dots;

    Progress(PrintWriter out) {
      this.out = out;
    }

    void show(long watched, FindingsJson findings) {
      if (watched < watch.toMillis()) {
        enter("Watching for " + Figures.duration(watch.toMillis()), "");
      } else {
        enter("Watching for longer", ", as it is too early to tell: " + findings.tooEarly.get(0));
      }
      for (; dots < watched / 1000; dots++) {
        out.print('.');
      }
      out.flush();
    }

    private void enter(String next, String detail) {
      if (!next.equals(phase)) {
        end();
        phase = next;
        out.print(next + Table.text(detail) + " ");
      }
    }

    void end() {
      if (!phase.isEmpty()) {
        out.println();
      }
    }
  }
}
