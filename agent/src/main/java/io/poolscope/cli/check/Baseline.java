package io.poolscope.cli.check;

import static java.util.stream.Collectors.toList;

import io.poolscope.output.json.JsonStreams;
import java.io.IOException;
import java.io.InputStream;
import java.io.LineNumberReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The findings that a team has accepted for now: a text file with one on each line. */
public final class Baseline {
  private static final int MAX_CHARS = 10_000_000;
  private static final Pattern ENTRY = Pattern.compile("[a-z]+(?:-[a-z]+)*+ .+");
  private static final Pattern COMMENT = Pattern.compile("(?:^|\\h)#.*", Pattern.DOTALL);
  private static final String HEADING =
      "# Findings that poolscope check lets pass. Remove a line when its fault is mended.";

  /** Each entry, with its comments: the lines above it, and the rest of its own. */
  private final Map<String, String> entries = new TreeMap<>();

  /** Comments after the last entry. */
  private String rest = "";

  /**
   * A file that is missing has no entries, and so lets nothing pass.
   *
   * @throws IOException with a message that completes "Cannot read it: "
   */
  public static Baseline read(Path file) throws IOException {
    Baseline baseline = new Baseline();
    if (Files.notExists(file)) {
      return baseline;
    }
    if (Files.size(file) > MAX_CHARS) {
      throw new IOException("it is over the limit of 10 MB");
    }
    try (InputStream bytes = Files.newInputStream(file);
        LineNumberReader lines = new LineNumberReader(JsonStreams.textOf(bytes))) {
      for (String line; (line = lines.readLine()) != null; ) {
        baseline.add(line.trim(), lines.getLineNumber());
      }
    }
    return baseline;
  }

  private void add(String line, int number) throws IOException {
    String entry = entryOf(line);
    if (entry.isEmpty()) {
      rest += line.isEmpty() || line.equals(HEADING) ? "" : line + "\n";
    } else if (ENTRY.matcher(entry).matches()) {
      entries.merge(
          entry, rest + line + "\n", (first, again) -> again.contains("#") ? first + again : first);
      rest = "";
    } else {
      throw new IOException(
          "line "
              + number
              + " is no finding, which starts with its rule, and no comment, which starts with #");
    }
  }

  /** Without a comment, and with single spaces. */
  static String entryOf(String line) {
    return COMMENT.matcher(line).replaceFirst("").replaceAll("\\h+", " ").trim();
  }

  /** The entries that stand for a finding with this key. */
  List<String> entriesFor(String key) {
    if (entries.containsKey(key)) {
      return Collections.singletonList(key);
    }
    // HotSpot leaves out the stack of an exception that hot code throws often.
    return key.contains(FindingKey.THROWN_IN)
        ? Collections.emptyList()
        : entries.keySet().stream()
            .filter(entry -> entry.startsWith(key + FindingKey.THROWN_IN))
            .collect(toList());
  }

  Set<String> entries() {
    return entries.keySet();
  }

  /** The file with just these entries. Those that it had keep their comments. */
  String rewrittenWith(SortedSet<String> keys) {
    StringBuilder text = new StringBuilder(HEADING).append('\n');
    keys.forEach(key -> text.append(entries.getOrDefault(key, key + "\n")));
    return text + rest;
  }
}
