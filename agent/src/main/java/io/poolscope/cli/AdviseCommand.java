package io.poolscope.cli;

import io.poolscope.output.json.AdviceJson;
import io.poolscope.output.json.PoolJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.text.DoctorText;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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

  @Mixin WaitAim aim = new WaitAim();

  @Override
  public Integer call() throws IOException {
    long aimMillis = aim.millis();
    AgentAddress address = target.one(false);
    AgentClient agent = address.connect();
    String path = AgentClient.poolPath(pool);
    RawJson advice = agent.get(path + "/advice?waitP95Millis=" + aimMillis, "reason");
    PoolJson now = agent.get(path, "settings").as(PoolJson.class);
    return print(
        advice, AdviceJson.class, document -> DoctorText.advice(document, now, address.name));
  }
}
