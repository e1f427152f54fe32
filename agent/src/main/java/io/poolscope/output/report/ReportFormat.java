package io.poolscope.output.report;

import io.poolscope.output.dashboard.Dashboard;
import io.poolscope.output.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.StringJoiner;

/** The forms in which a report is saved. A file's ending picks one. */
public enum ReportFormat {
  JSON {
    @Override
    public void write(Object report, OutputStream out) throws IOException {
      Json.write(report, out);
    }
  },
  HTML {
    @Override
    public void write(Object report, OutputStream out) throws IOException {
      new Dashboard().writeReport(report, out);
    }
  };

  public abstract void write(Object report, OutputStream out) throws IOException;

  /** Throws IllegalArgumentException if no format has the file's ending. */
  public static ReportFormat of(String fileName) {
    StringJoiner endings = new StringJoiner(" or ");
    for (ReportFormat format : values()) {
      String ending = "." + format.name().toLowerCase(Locale.ROOT);
      if (fileName.toLowerCase(Locale.ROOT).endsWith(ending)) {
        return format;
      }
      endings.add(ending);
    }
    throw new IllegalArgumentException("A report's name must end in " + endings + ": " + fileName);
  }
}
