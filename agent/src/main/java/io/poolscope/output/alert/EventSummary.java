package io.poolscope.output.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.log.Printable;
import io.poolscope.model.Severity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Events as one plain text within a size: the worst in full, then headlines, then a count. Lines
 * are cut before they are escaped, so that no cut falls inside an escape or a character.
 */
final class EventSummary {
  private static final int LAST_LINE_BYTES = 80;
  private static final int SHORTEST_LINE = 20;

  private final int maxBytes;
  private final UnaryOperator<String> escape;

  EventSummary(int maxBytes, UnaryOperator<String> escape) {
    this.maxBytes = maxBytes;
    this.escape = escape;
  }

  String of(SendingJvm sender, List<AlertEvent> events) {
    String count = events.size() == 1 ? "" : ": " + events.size() + " events";
    StringBuilder text = new StringBuilder(line("[Poolscope] " + sender, 200)).append(count);
    int room = maxBytes - LAST_LINE_BYTES - bytes(text.toString());
    int told = 0;
    boolean inFull = true;
    for (AlertEvent event : worstFirst(events)) {
      String block = inFull ? block(event, told == 0 ? room : maxBytes) : "";
      // In a storm, a third of the room is kept for headlines.
      int reserved = told == 0 || told == events.size() - 1 ? 0 : maxBytes / 3;
      inFull &= bytes(block) <= room - reserved;
      block = inFull ? block : "\n" + line(event.headline, 200);
      if (bytes(block) > room) {
        break;
      }
      text.append(block);
      room -= bytes(block);
      told++;
    }
    if (told < events.size()) {
      text.append("\n... and ").append(events.size() - told);
      text.append(" more; the doctor and changes commands list them.");
    }
    return text.toString();
  }

  /** The events of one pool keep their order, or a finding could seem to end before it began. */
  private static List<AlertEvent> worstFirst(List<AlertEvent> events) {
    Map<String, Severity> worst = new HashMap<>();
    for (AlertEvent event : events) {
      worst.merge(String.valueOf(event.pool), event.severity, (a, b) -> a.compareTo(b) > 0 ? a : b);
    }
    List<AlertEvent> sorted = new ArrayList<>(events);
    sorted.sort(
        Comparator.comparing(
                (AlertEvent event) -> worst.getOrDefault(String.valueOf(event.pool), Severity.INFO))
            .reversed());
    return sorted;
  }

  /** Shortens the longest lines until it fits, so that a long summary leaves room for advice. */
  private String block(AlertEvent event, int room) {
    String block = "";
    for (int longest = 2000; longest >= SHORTEST_LINE; longest = longest * 3 / 4) {
      StringBuilder lines = new StringBuilder("\n\n").append(line(event.headline, longest));
      for (String detail : event.details) {
        lines.append('\n').append(line(detail, longest));
      }
      block = lines.toString();
      if (bytes(block) <= room) {
        break;
      }
    }
    return block;
  }

  private String line(String text, int longest) {
    String line = Printable.line(text);
    if (line.codePointCount(0, line.length()) > longest) {
      line = line.substring(0, line.offsetByCodePoints(0, longest - 3)) + "...";
    }
    return escape.apply(line);
  }

  private static int bytes(String text) {
    return text.getBytes(UTF_8).length;
  }
}
