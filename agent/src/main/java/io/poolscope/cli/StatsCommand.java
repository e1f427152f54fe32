package io.poolscope.cli;

import io.poolscope.output.json.PoolDetailJson;
import io.poolscope.output.json.StatsJson;
import io.poolscope.output.text.PoolText;
import io.poolscope.output.text.StatsText;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "stats",
    description = "Show all pools in one table, or one pool in detail.",
    footer = {
      "  java -jar poolscope.jar stats 4242",
      "  java -jar poolscope.jar stats 4242 collect-worker",
      "  java -jar poolscope.jar stats http://127.0.0.1:7665 --json"
    })
final class StatsCommand extends Subcommand.Printing {
  @Mixin Target target = new Target();

  @Parameters(index = "1", arity = "0..1", paramLabel = "<pool>", description = "A pool's name.")
  @Nullable String pool;

  @Override
  public Integer call() throws IOException {
    AgentClient agent = target.connect();
    return pool == null
        ? print(agent.get("/stats", "pools"), StatsJson.class, StatsText::of)
        : print(agent.get(AgentClient.poolPath(pool), "tasks"), PoolDetailJson.class, PoolText::of);
  }
}
