package io.poolscope.cli;

import io.poolscope.dump.DumpReader;
import io.poolscope.dump.SavedText;
import io.poolscope.output.json.RawJson;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that the doctor was given: thread dumps, or one saved report. */
final class DoctorFiles {
  static final String STDIN = "-";

  final DumpReader dumps = new DumpReader();
  @Nullable RawJson report;

  DoctorFiles(List<String> names) {
    for (String name : names) {
      String shown = name.equals(STDIN) ? "standard input" : name;
      try (InputStream in = open(name)) {
        read(SavedText.of(in, shown), names.size());
      } catch (IOException unreadable) {
        throw CommandRefused.wrongUsage(
            "Cannot read "
                + shown
                + " as a thread dump or a report: "
                + AttachApi.reason(unreadable)
                + ".");
      }
    }
  }

  private static InputStream open(String name) throws IOException {
    File file = new File(name);
    if (name.equals(STDIN)) {
      return System.in;
    }
    if (!file.exists()) {
      throw CommandRefused.wrongUsage("There is no file " + name + ".");
    }
    if (file.isDirectory()) {
      throw new IOException(
          "it is a folder. Name the files in it, or list its reports with the incidents command");
    }
    if (file.length() > SavedText.MAX_SIZE) {
      throw new IOException(SavedText.TOO_LARGE);
    }
    return new FileInputStream(file);
  }

  private void read(SavedText text, int files) throws IOException {
    if (!text.isReport()) {
      dumps.read(text);
    } else if (files == 1) {
      report = SavedReports.read(text);
    } else {
      throw CommandRefused.wrongUsage(
          text.name
              + " is a report, which the doctor shows by itself. The check command takes several.");
    }
  }
}
