package io.poolscope.cli;

import static java.util.stream.Collectors.toList;

import io.poolscope.log.Printable;
import io.poolscope.model.Figures;
import io.poolscope.model.Severity;
import io.poolscope.output.incident.IncidentFolder;
import io.poolscope.output.json.RawJson;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The incidents in a folder of reports. Several reports tell of each, and the latest knows most.
 */
final class SavedIncidents {
  /** What the reports read so far say of one incident. */
  private static final class Known {
    RawJson incident = new RawJson();
    String savedAt = "";

    /** By the time at which each was saved. */
    final NavigableMap<String, Path> reports = new TreeMap<>();
  }

  private final Map<List<Object>, Known> incidents = new HashMap<>();

  private SavedIncidents() {}

  /** In the shape of /incidents. It takes a single report too. */
  static RawJson in(Path place, Consumer<String> warnings) throws IOException {
    SavedIncidents saved = new SavedIncidents();
    if (Files.isDirectory(place)) {
      saved.addFolder(place, warnings);
    } else {
      saved.add(place);
    }
    List<RawJson> newestFirst =
        saved.incidents.values().stream()
            .map(SavedIncidents::describe)
            .sorted(
                Comparator.comparing((RawJson incident) -> text(incident, "since"))
                    .reversed()
                    .thenComparing(incident -> text(incident, "id")))
            .collect(toList());
    return new RawJson().with("incidents", newestFirst).with("dropped", null);
  }

  private void addFolder(Path folder, Consumer<String> warnings) throws IOException {
    List<String> unread = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.{json,json.gz}")) {
      for (Path file : files) {
        try {
          if (Files.isRegularFile(file)) {
            add(file);
          }
        } catch (CommandRefused noReport) {
          // Others' files may lie here too, and a JVM may just have removed one of its own.
          if (IncidentFolder.isOwnName(file) && Files.exists(file)) {
            unread.add(String.valueOf(noReport.getMessage()));
          }
        }
      }
    } catch (AccessDeniedException forbidden) {
      throw new CommandRefused(
          "This user may not read " + folder + ". Run the command as the JVM's user.");
    }
    if (!unread.isEmpty()) {
      String trouble =
          Figures.counted(unread.size(), "report") + " could not be read. " + unread.get(0);
      if (incidents.isEmpty()) {
        throw new CommandRefused(trouble);
      }
      warnings.accept("poolscope: " + Printable.line(trouble));
    }
  }

  private void add(Path file) {
    RawJson report = SavedReports.read(file);
    RawJson agent = RawJson.of(report.get("agent"));
    String savedAt = text(report, "time");
    List<RawJson> findings = report.objects("findings");
    findings.addAll(report.objects("resolvedFindings"));
    for (RawJson finding : findings) {
      RawJson incident =
          atPeak(finding).with("app", agent.get("app")).with("pid", agent.get("pid"));
      if (!text(incident, "severity").equals(Severity.INFO.id())) {
        Known known =
            incidents.computeIfAbsent(
                Arrays.asList(
                    agent.get("app"), agent.get("pid"), finding.get("id"), finding.get("since")),
                key -> new Known());
        // Times are whole seconds, so an end can have been saved in the second of its last peak.
        String order = (finding.get("resolved") == null ? "0" : "1") + savedAt;
        if (order.compareTo(known.savedAt) >= 0) {
          known.savedAt = order;
          known.incident = incident;
        }
        known.reports.put(savedAt, file);
      }
    }
  }

  private static RawJson atPeak(RawJson finding) {
    RawJson incident = RawJson.of(finding).withAll(finding.get("peak"));
    incident.remove("time");
    return incident;
  }

  /** The report that was saved nearest to its peak has the pools as they were then. */
  private static RawJson describe(Known known) {
    String worstAt = text(RawJson.of(known.incident.get("peak")), "time");
    Map.Entry<String, Path> before = known.reports.floorEntry(worstAt);
    Map.Entry<String, Path> after = known.reports.ceilingEntry(worstAt);
    boolean isOverByThen =
        after == null
            || (known.incident.get("resolved") != null
                && after.getKey().compareTo(text(known.incident, "resolved")) >= 0);
    Map.Entry<String, Path> best =
        isOverByThen && before != null ? before : Objects.requireNonNull(after);
    return known.incident.with("report", best.getValue().toString());
  }

  private static String text(RawJson object, String field) {
    return Objects.toString(object.get(field), "");
  }
}
