package io.poolscope.dump;

import io.poolscope.output.json.JsonStreams;
import io.poolscope.output.json.ReportJson;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.lang.reflect.Field;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file or standard input as text, gzipped or not. It holds only a small part at a time. */
public final class SavedText extends Reader {
  public static final long MAX_SIZE = 2L << 30;
  public static final String TOO_LARGE =
      "it is larger than " + (MAX_SIZE >> 30) + " GB. Cut the dumps out of it";

  /** The rest of a longer line is passed over. */
  private static final int MAX_LINE = 1 << 16;

  private static final int LOOK_AHEAD = 256;
  private static final String GZIP = "\u001f\u008b";

  /** Not "time", with which the lines of many a JSON log begin. */
  private static final Pattern REPORT =
      Pattern.compile(
          Stream.of(ReportJson.class.getFields())
              .map(Field::getName)
              .filter(name -> !name.equals("time"))
              .collect(Collectors.joining("|", "\\s*\\{\\s*\"(", ")\"")));

  public final String name;
  private final Reader source;
  private final @Nullable Gunzipped unpacked;
  private final char[] buffer = new char[MAX_LINE];
  private int at;
  private int end;
  private long size;
  private boolean hasEnded;

  private SavedText(Reader source, @Nullable Gunzipped unpacked, String name) {
    this.unpacked = unpacked;
    this.source = source;
    this.name = name;
  }

  /** The message of an IOException completes "Cannot read it: ". */
  public static SavedText of(InputStream bytes, String name) throws IOException {
    InputStream in = new BufferedInputStream(bytes);
    Gunzipped unpacked = startOf(in).startsWith(GZIP) ? new Gunzipped(in) : null;
    in = unpacked == null ? in : new BufferedInputStream(unpacked);
    String start = startOf(in);
    if (start.startsWith("PK\3\4")) {
      throw new IOException("it is a zip archive. Unpack it first");
    }
    if (start.startsWith("JAVA PROFILE")) {
      throw new IOException("it is a heap dump, not a thread dump. Take one with jstack -l <pid>");
    }
    return new SavedText(JsonStreams.textOf(in), unpacked, name);
  }

  private static String startOf(InputStream in) throws IOException {
    StringBuilder start = new StringBuilder();
    in.mark(LOOK_AHEAD);
    for (int next; start.length() < 12 && (next = in.read()) >= 0; ) {
      start.append((char) next);
    }
    in.reset();
    return start.toString();
  }

  /** By its first field, in whatever order a tool has put them. */
  public boolean isReport() throws IOException {
    return goesOnWith(REPORT);
  }

  boolean goesOnWith(Pattern start) throws IOException {
    while (end - at < LOOK_AHEAD && !hasEnded) {
      fill();
    }
    return start.matcher(new String(buffer, at, Math.min(LOOK_AHEAD, end - at))).lookingAt();
  }

  /** The first character of the next line that is not empty, or -1 at the end. */
  int peek() throws IOException {
    for (; at < end || fill(); at++) {
      if (!isBreak(buffer[at])) {
        return buffer[at];
      }
    }
    return -1;
  }

  /** The line that {@link #peek} has found. */
  String line() throws IOException {
    int length = 0;
    while ((at + length < end || (length < MAX_LINE && fill())) && !isBreak(buffer[at + length])) {
      length++;
    }
    String line = new String(buffer, at, length);
    at += length;
    while ((at < end || fill()) && !isBreak(buffer[at])) {
      at++;
    }
    return line;
  }

  private static boolean isBreak(char letter) {
    return letter == '\n' || letter == '\r';
  }

  /** Whether the compressed data was cut short or damaged. */
  boolean brokeOff() {
    return unpacked != null && unpacked.brokeOff;
  }

  /**
   * Never goes past a closing brace or a line, so that a JSON parser leaves what follows its value.
   */
  @Override
  public int read(char[] target, int offset, int most) throws IOException {
    if (at == end && !fill()) {
      return -1;
    }
    int count = 0;
    for (char last = ' '; count < most && at < end && last != '}' && !isBreak(last); count++) {
      last = buffer[at++];
      target[offset + count] = last;
    }
    return count;
  }

  private boolean fill() throws IOException {
    System.arraycopy(buffer, at, buffer, 0, end - at);
    end -= at;
    at = 0;
    int count = hasEnded ? -1 : source.read(buffer, end, buffer.length - end);
    hasEnded = count < 0;
    end += Math.max(0, count);
    size += Math.max(0, count);
    if (size > MAX_SIZE) {
      throw new IOException(TOO_LARGE);
    }
    return !hasEnded;
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
