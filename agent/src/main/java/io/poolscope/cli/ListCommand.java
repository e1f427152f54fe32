package io.poolscope.cli;

import io.poolscope.local.AgentFile;
import io.poolscope.local.LocalProcess;
import io.poolscope.output.json.JvmsJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.text.Table;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
    name = "list",
    description = "List the JVMs on this machine, with the URL of each agent.",
    footer = {"  java -jar poolscope.jar list"})
final class ListCommand extends Subcommand.Printing {
  @Override
  public Integer call() throws IOException {

    JvmsJson document = new JvmsJson();
    for (Map.Entry<Long, String> program : LocalPrograms.byPid().entrySet()) {
      try {
        AgentFile agent = AgentFile.find(LocalProcess.of(program.getKey()));
        String app = agent == null ? null : agent.option("app");
        JvmsJson.Jvm jvm = new JvmsJson.Jvm();
        jvm.pid = program.getKey();
        jvm.app = app == null ? program.getValue() : app;
        jvm.agent = agent != null;
        jvm.url = agent == null ? null : agent.url();
        document.jvms.add(jvm);
      } catch (IOException ignored) {
        // It has ended meanwhile.
      }
    }
    return print(RawJson.of(document), JvmsJson.class, ListCommand::asText);
  }

  private static String asText(JvmsJson document) {
    Table table = new Table(">PID", "AGENT", "APP");
    for (JvmsJson.Jvm jvm : document.jvms) {

      table.row(
          jvm.pid,
          jvm.url == null && Boolean.TRUE.equals(jvm.agent) ? "no port" : jvm.url,
          jvm.app);
    }
    return document.jvms.isEmpty() ? "No other JVM is running.\n" : table.toString();
  }
}
