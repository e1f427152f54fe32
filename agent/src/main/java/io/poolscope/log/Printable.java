package io.poolscope.log;

/** Makes the application's text safe for a terminal or a log: what would act is shown instead. */
public final class Printable {
  private Printable() {}

  /** The text on one line, with control characters written as Java escapes. */
  public static String line(String text) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      append(out, text.charAt(i));
    }
    return out.toString();
  }

  /** Like {@link #line}, but keeps tabs and inner line breaks, and indents after each break. */
  public static String lines(String text, String indent) {
    String body = text.trim().replace("\r\n", "\n");
    StringBuilder out = new StringBuilder(body.length());
    for (int i = 0; i < body.length(); i++) {
      char c = body.charAt(i);
      if (c == '\n') {
        out.append(System.lineSeparator()).append(indent);
      } else if (c == '\t') {
        out.append(c);
      } else {
        append(out, c);
      }
    }
    return out.toString();
  }

  private static void append(StringBuilder out, char c) {
    if (c == '\n') {
      out.append("\\n");
    } else if (c == '\r') {
      out.append("\\r");
    } else if (c == '\t') {
      out.append("\\t");
    } else if (Character.isISOControl(c) || breaksOrReordersLines(c)) {
      out.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
    } else {
      out.append(c);
    }
  }

  private static boolean breaksOrReordersLines(char c) {
    return (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  }
}
