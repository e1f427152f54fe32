package io.poolscope.cli;

import io.poolscope.local.LinuxProcess;
import io.poolscope.local.LocalProcess;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Map;
import java.util.TreeMap;

/** The other JVMs on this machine. */
final class LocalPrograms {
  private LocalPrograms() {}

  /** The main class or the jar of each, by pid. */
  static Map<Long, String> byPid() throws IOException {
    Map<Long, String> programs =
        LocalProcess.hasProcFiles() ? fromProcFiles() : AttachApi.listJvms();
    programs.remove(LocalProcess.self().pid());
    return programs;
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
}
