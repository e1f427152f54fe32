package io.poolscope.output.incident;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.local.PrivateFiles;
import io.poolscope.model.Finding;
import io.poolscope.output.json.Document;
import io.poolscope.output.json.Json;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The reports in a folder that other JVMs, and other programs, may use too. */
public final class IncidentFolder {
  static final int MAX_FILES = 200;
  static final long MAX_BYTES = 100 << 20;

  private static final Pattern OWN_NAME =
      Pattern.compile(
          "incident-\\d{8}T\\d{6}Z-[\\w.-]+-\\p{XDigit}{8}-(opened|worst|ended)\\.json");
  private static final String OWN_START = "{\"schema\":";
  private static final int MAX_POOL_LETTERS = 40;

  /** No write takes this long, so the JVM was killed. */
  private static final long ABANDONED_MILLIS = 600_000;

  private final Path folder;

  public IncidentFolder(Path folder) {
    this.folder = folder;
  }

  /** In ASCII, since a JVM with no locale can open no other name. */
  static String nameOf(Finding incident, String jvm, String moment) {
    String pool = incident.pool.replaceAll("[^\\w.-]", "_");
    int occurrence = (jvm + OpenIncidents.keyOf(incident)).hashCode();
    return String.join(
        "-",
        "incident",
        String.valueOf(Document.timestamp(incident.sinceMillis)).replace("-", "").replace(":", ""),
        incident.rule,
        pool.substring(0, Math.min(MAX_POOL_LETTERS, pool.length())),
        Long.toHexString(1L << 32 | Integer.toUnsignedLong(occurrence)).substring(1),
        moment + ".json");
  }

  public static boolean isOwnName(Path file) {
    return OWN_NAME.matcher(String.valueOf(file.getFileName())).matches();
  }

  /** Makes the folder and tries it, so that a wrong path shows before the first incident. */
  public void open() throws IOException {
    make();
    PrivateFiles.requireWritable(folder);
    tidy();
  }

  public void save(String name, Object report) throws IOException {
    make();
    PrivateFiles.write(folder.resolve(name), out -> Json.write(report, out));
    tidy();
  }

  private void make() throws IOException {
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
  }

  private void tidy() throws IOException {
    Map<Path, BasicFileAttributes> reports = new HashMap<>();
    try (DirectoryStream<Path> entries =
        Files.newDirectoryStream(
            folder, entry -> isOwnName(entry) || PrivateFiles.isDraftFolder(entry))) {
      for (Path entry : entries) {
        look(entry, reports);
      }
    }
    List<Map.Entry<Path, BasicFileAttributes>> newestFirst = new ArrayList<>(reports.entrySet());
    newestFirst.sort(
        Comparator.comparingLong(report -> -report.getValue().lastModifiedTime().toMillis()));
    long bytes = 0;
    for (int i = 0; i < newestFirst.size(); i++) {
      Path report = newestFirst.get(i).getKey();
      bytes += newestFirst.get(i).getValue().size();
      if (i > 0 && (i >= MAX_FILES || bytes > MAX_BYTES) && beginsAsOurs(report)) {
        Files.deleteIfExists(report);
      }
    }
  }

  private static void look(Path entry, Map<Path, BasicFileAttributes> reports) {
    try {
      BasicFileAttributes seen =
          Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      if (isOwnName(entry) && seen.isRegularFile()) {
        reports.put(entry, seen);
      } else if (PrivateFiles.isDraftFolder(entry)
          && seen.isDirectory()
          && System.currentTimeMillis() - seen.lastModifiedTime().toMillis() > ABANDONED_MILLIS) {
        PrivateFiles.removeDraftFolder(entry);
      }
    } catch (IOException ignored) {
      // Another JVM got there first, or it is another user's.
    }
  }

  private static boolean beginsAsOurs(Path file) {
    byte[] start = new byte[OWN_START.length()];
    try (DataInputStream in = new DataInputStream(new FileInputStream(file.toFile()))) {
      in.readFully(start);
      return new String(start, UTF_8).equals(OWN_START);
    } catch (IOException goneOrAnotherUsers) {
      return false;
    }
  }
}
