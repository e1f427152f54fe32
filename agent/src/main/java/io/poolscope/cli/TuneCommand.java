package io.poolscope.cli;

import io.poolscope.model.Figures;
import io.poolscope.model.Tuning;
import io.poolscope.model.TuningGoal;
import io.poolscope.output.json.PoolJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.json.TuningJson;
import io.poolscope.output.text.TuningText;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "tune",
    description = "Find the smallest size that meets a wait aim, by trying.",
    footer = {
      "  java -jar poolscope.jar tune 4242 mail --max-threads 64",
      "  java -jar poolscope.jar tune 4242 mail --max-threads 64 --for 1h"
    })
final class TuneCommand extends Subcommand.Printing {
  private static final long POLL_MILLIS = 250;

  /** How long a trial outlives a command that was killed outright. */
  private static final int LEASE_SECONDS = 10;

  @Mixin Target target = new Target();

  @Parameters(index = "1", paramLabel = "<pool>", description = "A pool's name.")
  String pool = "";

  @Option(
      names = "--max-threads",
      paramLabel = "N",
      required = true,
      description = "The most threads to try.")
  int maxThreads;

  @Option(names = "--min-threads", paramLabel = "N", description = "The fewest; 2 by default.")
  @Nullable Integer minThreads;

  @Mixin WaitAim aim = new WaitAim();

  @Option(
      names = "--for",
      paramLabel = "1h",
      converter = Durations.class,
      description = "Follow the load for this long, and then keep the size.")
  @Nullable Duration length;

  @Option(names = "--force", description = "Accept the risk that a refusal has named.")
  boolean force;

  @Option(names = "--reason", paramLabel = "TEXT", description = "For the change log.")
  @Nullable String reason;

  private volatile boolean isOver;

  @Override
  public Integer call() throws IOException, InterruptedException {
    RawJson body =
        new RawJson()
            .with("maxThreads", maxThreads)
            .with("minThreads", minThreads)
            .with("waitP95Millis", aim.millis())
            .with("forSeconds", length == null ? null : length.toMillis() / 1000.0)
            .with("leaseSeconds", LEASE_SECONDS)
            .with("force", force)
            .with("reason", reason);
    String problem = new TuningGoal(minThreads, maxThreads, null, force).problem();
    if (problem != null) {
      throw CommandRefused.wrongUsage("A tuning " + problem + ".");
    }
    AgentClient agent = target.connectToChange();
    String path = AgentClient.poolPath(pool);
    boolean nameStable =
        Boolean.TRUE.equals(agent.get(path, "settings").as(PoolJson.class).nameStable);
    RawJson started = agent.send("POST", path + "/tuning", body);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stopIfRunning(agent, path + "/tuning")));
    RawJson last = follow(agent, path + "/tuning", started);
    isOver = true;
    print(last, TuningJson.class, tuning -> TuningText.ending(tuning, nameStable));
    return last.as(TuningJson.class).is(Tuning.State.MET) ? Tool.FINE : Tool.FINDING;
  }

  private RawJson follow(AgentClient agent, String path, RawJson started)
      throws InterruptedException {
    PrintWriter progress = json ? err() : out();
    TuningJson first = started.as(TuningJson.class);
    progress.print(TuningText.heading(first));
    long shown = 0;
    for (RawJson document = started; true; document = agent.get(path + "?renew=true", "steps")) {
      TuningJson tuning = document.as(TuningJson.class);
      if (!Objects.equals(tuning.id, first.id)) {
        isOver = true;
        throw new CommandRefused(
            "This tuning has ended, and another has begun. The changes command shows both.");
      }
      long dropped = Figures.orZero(tuning.dropped);
      tuning.steps.stream()
          .skip(Math.max(0, shown - dropped))
          .map(TuningText::step)
          .forEach(progress::print);
      shown = dropped + tuning.steps.size();
      progress.flush();
      if (!tuning.is(Tuning.State.RUNNING)) {
        return document;
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  /** At Ctrl-C, a hang-up or a failure of the command. */
  private void stopIfRunning(AgentClient agent, String path) {
    if (isOver) {
      return;
    }
    try {
      err().print(TuningText.ending(agent.send("DELETE", path, null).as(TuningJson.class), false));
    } catch (CommandRefused unreachable) {
      err()
          .println(
              "The agent undoes the trial by itself, "
                  + LEASE_SECONDS
                  + " s after it last heard from this command.");
    }
    err().flush();
  }
}
