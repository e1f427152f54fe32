package io.poolscope.cli;

import io.poolscope.dump.SavedText;
import io.poolscope.model.Figures;
import io.poolscope.output.json.HeaderJson;
import io.poolscope.output.json.Json;
import io.poolscope.output.json.RawJson;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** Reads JSON reports that an agent or the report command has saved. */
final class SavedReports {
  private SavedReports() {}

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
