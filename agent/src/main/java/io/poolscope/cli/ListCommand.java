package io.poolscope.cli;

import io.poolscope.local.AgentFile;
import io.poolscope.local.LinuxProcess;
import io.poolscope.local.LocalProcess;
import io.poolscope.output.json.Fields;
import io.poolscope.output.text.Table;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;

@Command(
    name = "list",
    description = "List the JVMs on this machine, with the URL of each agent.",
    footer = {"  java -jar poolscope.jar list"})
final class ListCommand extends Subcommand.Printing {
  @Override
  public Integer call() throws IOException {
    Map<Long, String> programs =
        LocalProcess.hasProcFiles() ? fromProcFiles() : AttachApi.listJvms();
    programs.remove(LocalProcess.self().pid());
    List<Fields> jvms = new ArrayList<>();
    for (Map.Entry<Long, String> program : programs.entrySet()) {
      try {
        AgentFile agent = AgentFile.find(LocalProcess.of(program.getKey()));
        String app = agent == null ? null : agent.option("app");
        jvms.add(
            new Fields()
                .with("pid", program.getKey())
                .with("app", app == null ? program.getValue() : app)
                .with("agent", agent != null)
                .with("url", agent == null ? null : agent.url()));
      } catch (IOException ignored) {
        // It has ended meanwhile.
      }
    }
    return print(new Fields().with("jvms", jvms), ListCommand::asText);
  }

  private static Map<Long, String> fromProcFiles() throws IOException {
    Map<Long, String> programs = new TreeMap<>();
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(Paths.get("/proc"), "[0-9]*")) {
      for (Path folder : folders) {
        try {
          LinuxProcess process = LinuxProcess.of(Long.parseLong(folder.getFileName().toString()));
          if (seemsJvm(process)) {
            programs.put(process.pid(), new JavaCommandLine(process.commandLine()).program);
          }
        } catch (IOException ignored) {
          // It has ended meanwhile.
        }
      }
    }
    return programs;
  }

  private static boolean seemsJvm(LinuxProcess process) throws IOException {
    try {
      return process.isJvm();
    } catch (AccessDeniedException anotherUsers) {
      return process.name().equals("java");
    }
  }

  private static String asText(Fields document) {
    List<Fields> jvms = document.objects("jvms");
    Table table = new Table(">PID", "AGENT", "APP");
    for (Fields jvm : jvms) {
      String url = jvm.text("url");
      table.row(
          jvm.number("pid"), url == null && jvm.isTrue("agent") ? "no port" : url, jvm.text("app"));
    }
    return jvms.isEmpty() ? "No other JVM is running.\n" : table.toString();
  }
}
