package io.poolscope.cli;

import io.poolscope.output.json.PoolDetailJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.json.StatsJson;
import io.poolscope.output.json.ThreadGroupDetailJson;
import io.poolscope.output.text.GroupText;
import io.poolscope.output.text.PoolText;
import io.poolscope.output.text.StatsText;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "stats",
    description = "Show all pools and thread groups, or one in detail.",
    footer = {
      "  java -jar poolscope.jar stats 4242",
      "  java -jar poolscope.jar stats 4242 collect-worker",
      "  java -jar poolscope.jar stats http://127.0.0.1:7665 --json"
    })
final class StatsCommand extends Subcommand.Printing {
  @Mixin Targets target = new Targets();

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "<name>",
      description = "A pool or a thread group.")
  @Nullable String pool;

  @Override
  public Integer call() throws IOException, InterruptedException {
    return print(target, replica -> read(replica.address.connect()));
  }

  private Answer read(AgentClient agent) throws IOException {
    RawJson stats = agent.get("/stats", "pools");
    if (pool == null) {
      return new Answer(stats, StatsJson.class, StatsText::of);
    }
    String group = AgentClient.groupPath(pool, stats);
    return group != null
        ? new Answer(agent.get(group), ThreadGroupDetailJson.class, GroupText::of)
        : new Answer(
            agent.get(AgentClient.poolPath(pool), "tasks"), PoolDetailJson.class, PoolText::of);
  }
}
