package io.poolscope.cli;

import io.poolscope.local.AgentFile;
import io.poolscope.local.LinuxProcess;
import io.poolscope.local.LocalProcess;
import io.poolscope.output.json.JvmsJson;
import io.poolscope.output.json.RawJson;
import io.poolscope.output.text.Table;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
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
    JvmsJson document = new JvmsJson();
    for (Map.Entry<Long, String> program : programs.entrySet()) {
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
