package io.poolscope.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Where a running agent leaves its URL, token and options for its own user and root: the file
 * "agent" in a private folder named after the pid. A second file there asks the agent to detach.
 */
public final class AgentFile {
  private static final String PREFIX = "poolscope-";
  private static final String FACTS = "agent";
  private static final String DETACH = "poolscope-detach";
  private static final int MAX_BYTES = 64 * 1024;

  private final Path folder;
  private final Properties facts;

  // Asked about each second. For a file that is missing, Files.exists throws and catches an
  // exception.
  private final File factsFile;
  private final File detachFile;

  private AgentFile(Path folder, Properties facts) {
    this.factsFile = folder.resolve(FACTS).toFile();
    this.detachFile = folder.resolve(DETACH).toFile();
    this.folder = folder;
    this.facts = facts;
  }

  /** Writes the file of this process. The URL is null if the agent serves nothing. */
  public static AgentFile publish(
      LocalProcess self, @Nullable String url, String token, Map<String, String> options)
      throws IOException {
    Properties facts = new Properties();
    facts.setProperty("pid", Long.toString(self.innerPid()));
    facts.setProperty("pidSpace", self.pidSpace());
    facts.setProperty("startTime", self.startTime());
    facts.setProperty("token", token);
    if (url != null) {
      facts.setProperty("url", url);
    }
    options.forEach((key, value) -> facts.setProperty("option." + key, value));
    IOException failure = new NoSuchFileException("there is no folder for temporary files");
    for (Path parent : self.temporaryFolders()) {
      try {
        Path folder = PrivateFiles.newFolder(parent, PREFIX + self.innerPid() + "-");
        return writeInto(folder, facts);
      } catch (IOException unwritable) {
        failure = unwritable;
      }
    }
    throw failure;
  }

  private static AgentFile writeInto(Path folder, Properties facts) throws IOException {
    AgentFile file = new AgentFile(folder, facts);
    try {
      PrivateFiles.write(folder.resolve(FACTS), out -> out.write(encode(facts)));
      return file;
    } catch (IOException full) {
      file.remove();
      throw full;
    }
  }

  // Properties.store writes a date, which would fix the default time zone before main can set it.
  private static byte[] encode(Properties facts) {
    StringBuilder text = new StringBuilder();
    for (String key : facts.stringPropertyNames()) {
      String value = facts.getProperty(key).replace("\\", "\\\\");
      text.append(key)
          .append('=')
          .append(value.replace("\n", "\\n").replace("\r", "\\r"))
          .append('\n');
    }
    return text.toString().getBytes(UTF_8);
  }

  /** The file of the agent in this process, or null if there is none that can be trusted. */
  public static @Nullable AgentFile find(LocalProcess process) {
    for (AgentFile file : ownedBy(process, PREFIX + process.innerPid() + "-", false)) {
      if (file.describes(process)) {
        return file;
      }
    }
    return null;
  }

  /** Removes what killed JVMs of the same user and container have left behind. */
  public static void removeStale(LocalProcess self) {
    for (AgentFile file : ownedBy(self, PREFIX, true)) {
      try {
        if (self.pidSpace().equals(file.facts.getProperty("pidSpace")) && file.isStale()) {
          file.remove();
        }
      } catch (IOException | NumberFormatException ignored) {
        // Another JVM got there first, or the file is not ours to judge.
      }
    }
  }

  private boolean isStale() throws IOException {
    try {
      return !describes(LocalProcess.of(Long.parseLong(facts.getProperty("pid", ""))));
    } catch (NoSuchFileException ended) {
      return true;
    }
  }

  private boolean describes(LocalProcess process) {
    String started = facts.getProperty("startTime");
    return process.startTime().equals(started)
        || process.startTime().equals(PortableProcess.UNKNOWN_START)
        || PortableProcess.UNKNOWN_START.equals(started);
  }

  private static List<AgentFile> ownedBy(LocalProcess process, String prefix, boolean isSelf) {
    List<AgentFile> files = new ArrayList<>();
    for (Path parent : process.temporaryFolders()) {
      try (DirectoryStream<Path> folders =
          Files.newDirectoryStream(
              parent, path -> path.getFileName().toString().startsWith(prefix))) {
        for (Path folder : folders) {
          AgentFile file = readIfTrusted(folder, process, isSelf);
          if (file != null) {
            files.add(file);
          }
        }
      } catch (IOException | DirectoryIteratorException ignored) {
        // What cannot be listed holds nothing that this user may read.
      }
    }
    return files;
  }

  private static @Nullable AgentFile readIfTrusted(
      Path folder, LocalProcess process, boolean isSelf) {
    Path file = folder.resolve(FACTS);
    try {
      if (!Files.isDirectory(folder, NOFOLLOW_LINKS)
          || !process.owns(folder)
          || !PrivateFiles.isPrivate(folder)
          || !process.owns(file)
          || !PrivateFiles.isPrivate(file)) {
        return null;
      }
      BasicFileAttributes seen =
          Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
      if (!seen.isRegularFile() || seen.size() > MAX_BYTES) {
        return null;
      }
      Properties facts = new Properties();
      // Another user could swap a link in. The agent reads its own user's files, and opens no
      // channel.
      try (InputStream in =
          isSelf
              ? new FileInputStream(file.toFile())
              : Files.newInputStream(file, NOFOLLOW_LINKS)) {
        facts.load(new InputStreamReader(in, UTF_8));
      }
      return new AgentFile(folder, facts);
    } catch (IOException | IllegalArgumentException unreadable) {
      return null;
    }
  }

  public @Nullable String url() {
    return facts.getProperty("url");
  }

  public String token() {
    return facts.getProperty("token", "");
  }

  /** The value that the agent runs with. */
  public @Nullable String option(String key) {
    return facts.getProperty("option." + key);
  }

  public boolean exists() {
    return factsFile.exists();
  }

  public void requestDetach() throws IOException {
    try {
      Files.createFile(folder.resolve(DETACH));
    } catch (FileAlreadyExistsException ignored) {
      // Someone else asked first.
    }
  }

  public boolean isDetachRequested() {
    return detachFile.exists();
  }

  public void remove() throws IOException {
    Files.deleteIfExists(folder.resolve(DETACH));
    Files.deleteIfExists(folder.resolve(FACTS));
    Files.deleteIfExists(folder);
  }
}
