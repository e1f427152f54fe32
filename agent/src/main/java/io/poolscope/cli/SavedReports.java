package io.poolscope.cli;

import io.poolscope.dump.SavedText;
import io.poolscope.model.Figures;
import io.poolscope.output.json.HeaderJson;
import io.poolscope.output.json.Json;
import io.poolscope.output.json.RawJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads JSON reports that an agent or the report command has saved. */
final class SavedReports {
  private static final int MAX_REPORTS = 10_000;

  private SavedReports() {}

  /** The files, and the reports in the folders, each once. A folder must hold one at least. */
  static List<Path> among(List<Path> filesAndFolders) {
    Map<Path, Path> reports = new LinkedHashMap<>();
    for (Path given : filesAndFolders) {
      for (Path file : Files.isDirectory(given) ? in(given) : Collections.singletonList(given)) {
        reports.putIfAbsent(file.toAbsolutePath().normalize(), file);
      }
    }
    if (reports.size() > MAX_REPORTS) {
      throw CommandRefused.wrongUsage(
          "That is " + reports.size() + " reports, and the limit is " + MAX_REPORTS + ".");
    }
    return new ArrayList<>(reports.values());
  }

  private static List<Path> in(Path folder) {
    List<Path> reports;
    // The dot leads into a folder that is a link. Links below it are not followed.
    try (Stream<Path> all =
        Files.walk(Files.isSymbolicLink(folder) ? folder.resolve(".") : folder)) {
      reports = all.filter(SavedReports::mayBeReport).sorted().collect(Collectors.toList());
    } catch (IOException | UncheckedIOException unreadable) {
      throw CommandRefused.wrongUsage(
          "Cannot search " + folder + " for reports: " + unreadable.getMessage());
    }
    if (reports.isEmpty()) {
      throw CommandRefused.wrongUsage(
          "There is no report in "
              + folder
              + ", so nothing was checked. Did the tests run with -javaagent and report=FILE.json?");
    }
    return reports;
  }

  /** Other JSON files are passed over. One that is empty or unreadable may have been a report. */
  private static boolean mayBeReport(Path file) {
    if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".json") || !Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Files.size(file) == 0 || SavedText.of(in, file.toString()).isReport();
    } catch (IOException unreadable) {
      return true;
    }
  }

  static RawJson read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return read(SavedText.of(in, file.toString()));
    } catch (NoSuchFileException absent) {
      throw CommandRefused.wrongUsage(
          "There is no file " + file + ". The agent writes one at exit with report=FILE.json.");
    } catch (IOException unreadable) {
      throw unreadable(file.toString(), unreadable);
    }
  }

  static RawJson read(SavedText text) {
    RawJson report;
    try {
      report = Json.read(text);
    } catch (IOException | IllegalArgumentException unreadable) {
      throw unreadable(text.name, unreadable);
    }
    HeaderJson header = new RawJson().with("schema", report.get("schema")).as(HeaderJson.class);
    if (header.isNewer()) {
      throw CommandRefused.wrongUsage(
          text.name + " was written by a newer agent. Read it with that agent's jar.");
    }
    if (Figures.orZero(header.schema) < 1 || !(report.get("findings") instanceof List)) {
      throw CommandRefused.wrongUsage(
          text.name + " is no Poolscope report: it lacks \"schema\" or \"findings\".");
    }
    return report;
  }

  private static CommandRefused unreadable(String name, Exception cause) {
    return CommandRefused.wrongUsage(
        "Cannot read " + name + " as a JSON report: " + cause.getMessage());
  }
}
