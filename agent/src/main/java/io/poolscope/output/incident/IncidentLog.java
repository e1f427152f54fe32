package io.poolscope.output.incident;

import io.poolscope.log.Printable;
import io.poolscope.model.Figures;
import io.poolscope.model.Finding;
import java.util.List;
import java.util.function.Consumer;

/** One line when an incident opens, and one when it ends. */
public final class IncidentLog {
  static final int LINES_A_MINUTE = 60;
  private static final long MINUTE_MILLIS = 60_000;

  private final OpenIncidents open = new OpenIncidents();
  private final Consumer<String> log;
  private long minuteStart;
  private int lines;

  public IncidentLog(Consumer<String> log) {
    this.log = log;
  }

  /** The findings include the resolved ones. */
  public void follow(List<Finding> findings, long observedMillis) {
    if (observedMillis - minuteStart >= MINUTE_MILLIS) {
      tellWhatWasLeftOut();
      minuteStart = observedMillis;
    }
    open.follow(findings);
    for (Finding incident : open.ended) {
      long length = Figures.orZero(incident.resolvedMillis) - incident.sinceMillis;
      write(
          "incident resolved after "
              + Figures.duration(Math.max(0, length))
              + ": "
              + heading(incident)
              + ". At its worst: "
              + incident.summary);
    }
    open.opened.forEach(
        incident -> write("incident opened: " + heading(incident) + ". " + incident.summary));
  }

  public void tellWhatWasLeftOut() {
    if (lines > LINES_A_MINUTE) {
      log.accept(
          Figures.counted(lines - LINES_A_MINUTE, "more line")
              + " on incidents left out; the incidents command lists them all.");
    }
    lines = 0;
  }

  private static String heading(Finding incident) {
    return incident.severity.name()
        + " "
        + incident.rule
        + " in "
        + incident.pool
        + (incident.cause == null ? "" : ", cause " + incident.cause.id());
  }

  private void write(String line) {
    if (++lines <= LINES_A_MINUTE) {
      log.accept(Printable.line(line));
    }
  }
}
