package io.poolscope.output.text;

import io.poolscope.model.Figures;
import java.util.ArrayList;
import java.util.List;

/** Lines that fit a terminal's width. Its callers give it text that is safe to print. */
public final class Screen {
  /** A size at which nothing is cut, for a pipe. */
  public static final int UNLIMITED = 100_000;

  /** How a line stands out. Its words must say the same without it. */
  public enum Style {
    PLAIN(""),
    BOLD("1"),
    HEADING("7"),
    FAINT("2"),
    CRITICAL("1;31"),
    WARNING("1;33"),
    HEALTHY("1;32");

    private final String code;

    Style(String code) {
      this.code = code;
    }
  }

  final int columns;
  final int rows;
  private final boolean styled;
  private final List<String> lines = new ArrayList<>();

  public Screen(int columns, int rows, boolean styled) {
    this.columns = columns;
    this.rows = rows;
    this.styled = styled;
  }

  public void line(Style style, String text) {
    String shown = clipped(text, columns);
    lines.add(
        styled && style != Style.PLAIN ? "\033[" + style.code + "m" + shown + "\033[0m" : shown);
  }

  /** Breaks at spaces, into no more lines than given. */
  public void paragraph(Style style, String indent, String text, int most) {
    String line = "";
    int written = 0;
    for (String word : text.split(" ", -1)) {
      if (!line.isEmpty() && written + 1 < most && Table.width(line + " " + word) > columns) {
        line(style, line);
        line = "";
        written++;
      }
      line += (line.isEmpty() ? indent : " ") + word;
    }
    line(style, line);
  }

  int rowsLeft() {
    return rows - lines.size();
  }

  /** The lines that fit; the last says so if there are more. */
  public List<String> lines() {
    if (lines.size() <= rows) {
      return lines;
    }
    List<String> shown = new ArrayList<>(lines.subList(0, rows - 1));
    shown.add(
        clipped("(" + Figures.counted(lines.size() - shown.size(), "more line") + ")", columns));
    return shown;
  }

  /** The text in at most this many cells, ending in dots if it was cut. */
  static String clipped(String text, int cells) {
    if (Table.width(text) <= cells) {
      return text;
    }
    String dots = cells > 3 ? "..." : "";
    int end = 0;
    int used = dots.length();
    while (true) {
      int next = text.offsetByCodePoints(end, 1);
      used += Table.width(text.substring(end, next));
      if (used > cells) {
        return text.substring(0, end) + dots;
      }
      end = next;
    }
  }
}
