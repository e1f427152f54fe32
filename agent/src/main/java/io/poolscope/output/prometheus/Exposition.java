package io.poolscope.output.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;

/**
 * Prometheus's text format, written as it is sent. A scrape is mostly the same few names and labels
 * over and over, so callers encode those once and a line is a few array copies.
 */
final class Exposition {
  private static final int MAX_DIGITS = 19;

  private final OutputStream out;
  private final byte[] buffer = new byte[32 * 1024];
  private int length;

  Exposition(OutputStream out) {
    this.out = out;
  }

  static byte[] encode(String text) {
    return text.getBytes(UTF_8);
  }

  /** Names and values in turn, as they stand between the braces. */
  static String labels(String... namesAndValues) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      text.append(i == 0 ? "" : ",").append(namesAndValues[i]).append("=\"");
      for (char c : namesAndValues[i + 1].toCharArray()) {
        if (c == '\\' || c == '"') {
          text.append('\\');
        }
        text.append(Character.isISOControl(c) ? '\ufffd' : c);
      }
      text.append('"');
    }
    return text.toString();
  }

  void family(String name, String type, String help) throws IOException {
    put(encode("# HELP " + name + " " + help + "\n# TYPE " + name + " " + type + "\n"));
  }

  void sample(String name, String labels, double value) throws IOException {
    put(encode(labels.isEmpty() ? name + " " : name + "{" + labels + "} "));
    put(value);
  }

  /** The three parts must add up to a line's name, its labels and a space. */
  void sample(byte[] opening, byte[] labels, byte[] closing, double value) throws IOException {
    put(opening);
    put(labels);
    put(closing);
    put(value);
  }

  void flush() throws IOException {
    out.write(buffer, 0, length);
    length = 0;
  }

  private void put(byte[] bytes) throws IOException {
    if (bytes.length > buffer.length - length) {
      flush();
      out.write(bytes);
    } else {
      System.arraycopy(bytes, 0, buffer, length, bytes.length);
      length += bytes.length;
    }
  }

  private void put(double value) throws IOException {
    long whole = (long) value;
    if (whole < 0 || (double) whole != value) {
      put(encode((value == Double.POSITIVE_INFINITY ? "+Inf" : Double.toString(value)) + "\n"));
      return;
    }
    if (buffer.length - length <= MAX_DIGITS) {
      flush();
    }
    for (long rest = whole; rest >= 10; rest /= 10) {
      length++;
    }
    int at = length++;
    do {
      buffer[at--] = (byte) ('0' + whole % 10);
      whole /= 10;
    } while (whole > 0);
    buffer[length++] = '\n';
  }
}
