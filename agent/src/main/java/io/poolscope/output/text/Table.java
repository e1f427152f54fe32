package io.poolscope.output.text;

import io.poolscope.log.Printable;
import io.poolscope.model.Figures;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Columns that line up in a terminal, whatever script the cells are in. */
public final class Table {
  /** Pairs of first and last code point of what takes two cells: East Asian text and emoji. */
  private static final int[] WIDE = {
    0x1100, 0x115f, 0x2e80, 0x303e, 0x3041, 0xa4cf, 0xac00, 0xd7a3, 0xf900, 0xfaff, 0xfe30, 0xfe6f,
    0xff00, 0xff60, 0xffe0, 0xffe6, 0x1f300, 0x1faff, 0x20000, 0x3fffd
  };

  private final boolean[] alignRight;
  private final int[] widths;
  private final List<String[]> rows = new ArrayList<>();

  /** A heading that starts with ">" makes its column align to the right. */
  public Table(String... headings) {
    alignRight = new boolean[headings.length];
    widths = new int[headings.length];
    Object[] titles = new Object[headings.length];
    for (int column = 0; column < headings.length; column++) {
      alignRight[column] = headings[column].startsWith(">");
      titles[column] = headings[column].substring(alignRight[column] ? 1 : 0);
    }
    row(titles);
  }

  /** A null cell is unknown, and shows as a dash. */
  public void row(@Nullable Object... cells) {
    String[] row = new String[widths.length];
    for (int column = 0; column < row.length; column++) {
      row[column] = text(cells[column]);
      widths[column] = Math.max(widths[column], width(row[column]));
    }
    rows.add(row);
  }

  @Override
  public String toString() {
    StringBuilder out = new StringBuilder();
    for (String[] row : rows) {
      int blanks = 0;
      for (int column = 0; column < row.length; column++) {
        int padding = widths[column] - width(row[column]);
        blanks += alignRight[column] ? padding : 0;
        for (; blanks > 0 && !row[column].isEmpty(); blanks--) {
          out.append(' ');
        }
        out.append(row[column]);
        blanks += 2 + (alignRight[column] ? 0 : padding);
      }
      out.append('\n');
    }
    return out.toString();
  }

  /** Any value on one line, safe for a terminal. */
  public static String text(@Nullable Object value) {
    return value == null ? Figures.UNKNOWN : Printable.line(value.toString());
  }

  /** The terminal cells that {@link Printable} text takes. */
  public static int width(String text) {
    return text.codePoints().map(Table::cells).sum();
  }

  private static int cells(int codePoint) {
    int type = Character.getType(codePoint);
    if (type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT) {
      return 0;
    }
    for (int i = 0; i < WIDE.length; i += 2) {
      if (codePoint >= WIDE[i] && codePoint <= WIDE[i + 1]) {
        return 2;
      }
    }
    return 1;
  }
}
