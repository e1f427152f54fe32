package io.poolscope.local;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A process of the same user on a system with no /proc, where each user has a temporary folder. */
final class PortableProcess implements LocalProcess {
  static final String UNKNOWN_START = "unknown";

  private final long pid;
  private final String startTime;

  PortableProcess(long pid) throws NoSuchFileException {
    this.pid = pid;
    this.startTime = startTimeOf(pid);
  }

  static PortableProcess self() throws NoSuchFileException {
    try {
      Class<?> handle = Class.forName("java.lang.ProcessHandle");
      Object current = handle.getMethod("current").invoke(null);
      return new PortableProcess((Long) handle.getMethod("pid").invoke(current));
    } catch (ReflectiveOperationException java8) {
      String name = ManagementFactory.getRuntimeMXBean().getName();
      return new PortableProcess(Long.parseLong(name.substring(0, name.indexOf('@'))));
    }
  }

  private static String startTimeOf(long pid) throws NoSuchFileException {
    try {
      Class<?> handle = Class.forName("java.lang.ProcessHandle");
      Optional<?> process = (Optional<?>) handle.getMethod("of", long.class).invoke(null, pid);
      Object info =
          handle
              .getMethod("info")
              .invoke(process.orElseThrow(() -> new NoSuchFileException("process " + pid)));
      Optional<?> start =
          (Optional<?>)
              Class.forName("java.lang.ProcessHandle$Info").getMethod("startInstant").invoke(info);
      return start.map(Object::toString).orElse(UNKNOWN_START);
    } catch (ReflectiveOperationException java8) {
      return UNKNOWN_START;
    }
  }

  @Override
  public long pid() {
    return pid;
  }

  @Override
  public long innerPid() {
    return pid;
  }

  @Override
  public String startTime() {
    return startTime;
  }

  @Override
  public String pidSpace() {
    return "";
  }

  @Override
  public List<Path> temporaryFolders() {
    return Collections.singletonList(Paths.get(System.getProperty("java.io.tmpdir")));
  }

  @Override
  public boolean owns(Path file) throws IOException {
    // Windows gives an administrator's files to the group, and guards the folder by its own list.
    return !PrivateFiles.POSIX
        || Files.getOwner(file, NOFOLLOW_LINKS).getName().equals(System.getProperty("user.name"));
  }

  @Override
  public void handOver(Path file) {}

  @Override
  public String innerPath(Path file) {
    return file.toAbsolutePath().toString();
  }
}
