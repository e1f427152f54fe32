package io.poolscope.cli;

import io.poolscope.output.json.AdviceJson;
import io.poolscope.output.json.PoolJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.text.DoctorText;
import java.io.IOException;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "advise",
    description = "Work out the smallest sizes that meet a wait aim, or why no size will.",
    footer = {
      "  java -jar poolscope.jar advise 4242 collect-worker",
      "  java -jar poolscope.jar advise 4242 collect-worker --wait-p95 2s"
    })
final class AdviseCommand extends Subcommand.Printing {
  @Mixin Target target = new Target();

  @Parameters(index = "1", paramLabel = "<pool>", description = "A pool's name.")
  String pool = "";

  @Option(
      names = "--wait-p95",
      paramLabel = "DURATION",
      converter = Durations.class,
      description = "95%% of the tasks should wait no longer than this; 100ms by default.")
  Duration aim = Duration.ofMillis(100);

  @Override
  public Integer call() throws IOException {
    if (aim.toMillis() < 1) {
      throw CommandRefused.wrongUsage(
          "--wait-p95 must be at least 1ms: no pool starts a task in no time.");
    }
    AgentClient agent = target.connect();
    String path = AgentClient.poolPath(pool);
    RawJson advice = agent.get(path + "/advice?waitP95Millis=" + aim.toMillis(), "reason");
    PoolJson now = agent.get(path, "settings").as(PoolJson.class);
    return print(
        advice, AdviceJson.class, document -> DoctorText.advice(document, now, target.name));
  }
}
