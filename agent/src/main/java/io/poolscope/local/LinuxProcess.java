package io.poolscope.local;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A process as /proc showed it when this was made. */
public final class LinuxProcess implements LocalProcess {
  private static final int START_TIME_AFTER_NAME = 19;
  private static final int USER_TIME_AFTER_NAME = 11;
  private static final long NANOS_PER_TICK = 10_000_000;
  private static final long SIGQUIT_BIT = 1L << 2;

  private final Path proc;
  private final Path root;
  private final Map<String, String[]> status = new HashMap<>();
  private final String startTime;

  private LinuxProcess(Path proc, Path root) throws IOException {
    this.proc = proc;
    this.root = root;
    for (String line : Lines.of(proc.resolve("status"))) {
      int colon = line.indexOf(':');
      status.put(line.substring(0, colon), line.substring(colon + 1).trim().split("\t", -1));
    }
    startTime = statAfterName(proc)[START_TIME_AFTER_NAME];
  }

  private static String[] statAfterName(Path proc) throws IOException {
    String stat = String.join(" ", Lines.of(proc.resolve("stat")));
    return stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
  }

  /** The CPU time that this process has used, or -1 while that cannot be read. */
  public static long ownCpuNanos() {
    try {
      String[] stat = statAfterName(Paths.get("/proc/self"));
      return NANOS_PER_TICK
          * (Long.parseLong(stat[USER_TIME_AFTER_NAME])
              + Long.parseLong(stat[USER_TIME_AFTER_NAME + 1]));
    } catch (IOException unreadable) {
      return -1;
    }
  }

  public static LinuxProcess self() throws IOException {
    return new LinuxProcess(Paths.get("/proc/self"), Paths.get("/"));
  }

  public static LinuxProcess of(long pid) throws IOException {
    Path proc = Paths.get("/proc", Long.toString(pid));
    LinuxProcess process = new LinuxProcess(proc, rootOf(proc));
    // /proc answers for a thread's id too, and for a process that has ended and is not yet reaped.
    if (process.pid() != pid || process.field("State", 0).startsWith("Z")) {
      throw new NoSuchFileException(proc.toString());
    }
    return process;
  }

  /** Our own root wherever it is the same, since the way through /proc goes with the process. */
  private static Path rootOf(Path proc) {
    Path ours = Paths.get("/");
    Path root = proc.resolve("root");
    try {
      boolean sameMounts =
          Files.readSymbolicLink(proc.resolve("ns/mnt"))
              .equals(Files.readSymbolicLink(Paths.get("/proc/self/ns/mnt")));
      return sameMounts && Files.isSameFile(root, ours) ? ours : root;
    } catch (IOException hidden) {
      return ours;
    }
  }

  private String field(String name, int column) {
    return status.getOrDefault(name, new String[] {"", ""})[column];
  }

  @Override
  public long pid() {
    return Long.parseLong(field("Tgid", 0));
  }

  @Override
  public long innerPid() {
    String[] pids = status.get("NSpid");
    return pids == null ? pid() : Long.parseLong(pids[pids.length - 1]);
  }

  @Override
  public String startTime() {
    return startTime;
  }

  @Override
  public String pidSpace() {
    return namespace("pid");
  }

  /** Names the namespace of this kind that it is in; empty where that is not ours to know. */
  public String namespace(String kind) {
    try {
      return Files.readSymbolicLink(proc.resolve("ns").resolve(kind)).toString();
    } catch (IOException hidden) {
      return "";
    }
  }

  // A container with a read-only root often has no /tmp to write to, but nearly always /dev/shm.
  @Override
  public List<Path> temporaryFolders() {
    List<Path> folders =
        new ArrayList<>(Arrays.asList(root.resolve("tmp"), root.resolve("dev/shm")));
    folders.removeIf(folder -> !Files.isDirectory(folder, NOFOLLOW_LINKS));
    return folders;
  }

  /** Where HotSpot keeps its own files, whatever java.io.tmpdir says. */
  public Path sharedTemporaryFolder() {
    return root.resolve("tmp");
  }

  /** A runtime that jlink has made can lack the module, and with it every way to load an agent. */
  public boolean lacksInstrumentModule() throws IOException {
    try (Stream<String> mappings = Files.lines(proc.resolve("maps"), ISO_8859_1)) {
      return mappings
          .filter(line -> line.matches("[^/]*/.*/lib/\\w+/libjvm\\.so"))
          .map(line -> root.resolve(line.substring(line.indexOf('/') + 1)))
          .limit(1)
          .anyMatch(
              jvm ->
                  Files.exists(jvm) && Files.notExists(jvm.resolveSibling("../libinstrument.so")));
    } catch (UncheckedIOException ended) {
      throw ended.getCause();
    } catch (InvalidPathException unspellable) {
      return false;
    }
  }

  @Override
  public boolean owns(Path file) throws IOException {
    return Files.getAttribute(file, "unix:uid", NOFOLLOW_LINKS).equals(uid());
  }

  @Override
  public void handOver(Path file) throws IOException {
    if (!owns(file)) {
      Files.setAttribute(file, "unix:uid", uid(), NOFOLLOW_LINKS);
    }
  }

  @Override
  public String innerPath(Path file) {
    return "/" + root.relativize(file);
  }

  /** The effective user. */
  public int uid() {
    return Integer.parseUnsignedInt(field("Uid", 1));
  }

  /** The effective group. */
  public int gid() {
    return Integer.parseUnsignedInt(field("Gid", 1));
  }

  /** The short name of its program. */
  public String name() {
    return field("Name", 0);
  }

  public boolean isStopped() {
    return field("State", 0).regionMatches(true, 0, "T", 0, 1);
  }

  public boolean catchesQuitSignal() {
    String mask = field("SigCgt", 0);
    return !mask.isEmpty()
        && (Long.parseLong(mask.substring(mask.length() - 1), 16) & SIGQUIT_BIT) != 0;
  }

  /** Whether it has loaded a JVM's library, whatever its program is called. */
  public boolean isJvm() throws IOException {
    return hasMapped(".*");
  }

  /** Only up to Java 8 does the library lie in a folder named after the processor. */
  public boolean isJava8() throws IOException {
    return hasMapped(
        ".*/lib/(amd64|i386|aarch64|aarch32|arm|ppc64(le)?|s390x?)/\\w+/libjvm\\.so.*");
  }

  private boolean hasMapped(String regex) throws IOException {
    try (Stream<String> mappings = Files.lines(proc.resolve("maps"), ISO_8859_1)) {
      return mappings.anyMatch(line -> line.contains("/libjvm.so") && line.matches(regex));
    } catch (UncheckedIOException ended) {
      throw ended.getCause();
    }
  }

  public List<String> commandLine() throws IOException {
    return strings("cmdline");
  }

  /** As NAME=value. */
  public List<String> environment() throws IOException {
    return strings("environ");
  }

  private List<String> strings(String file) throws IOException {
    return Arrays.asList(new String(Files.readAllBytes(proc.resolve(file)), UTF_8).split("\0", 0));
  }
}
