package io.poolscope.local;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;

/** A process on this machine, as far as finding its agent takes. */
public interface LocalProcess {
  static boolean hasProcFiles() {
    return Files.exists(Paths.get("/proc/self/status"));
  }

  static LocalProcess self() throws IOException {
    return hasProcFiles() ? LinuxProcess.self() : PortableProcess.self();
  }

  /** Throws NoSuchFileException if there is no such process. */
  static LocalProcess of(long pid) throws IOException {
    return hasProcFiles() ? LinuxProcess.of(pid) : new PortableProcess(pid);
  }

  long pid();

  /** The pid by which it knows itself. In a container that is another. */
  long innerPid();

  /** Tells this process from an earlier one with the same pid. */
  String startTime();

  /** The pids that it can see; equal for processes in one container. */
  String pidSpace();

  /** Its folders for temporary files, as this process reaches them, the preferred one first. */
  List<Path> temporaryFolders();

  /** Whether its user owns the file. A symbolic link is not followed. */
  boolean owns(Path file) throws IOException;

  /** Makes its user the owner of a file that this process made. */
  void handOver(Path file) throws IOException;

  /** The name by which it reaches a file under one of its temporary folders. */
  String innerPath(Path file);
}
