package io.poolscope.config;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** A small file of names and values, as people type and save it: tokens, headers or credentials. */
public final class TypedFile {
  private static final int MAX_BYTES = 64 * 1024;
  private static final String QUOTES = "\"'\u201c\u201d\u2018\u2019";

  /** A # begins a comment only after a space, and outside quotes that enclose the whole value. */
  private static final Pattern PAIR =
      Pattern.compile(
          "([^:=\uff1a]+?)\\h*[:=\uff1a]\\h*(["
              + QUOTES
              + "].*?["
              + QUOTES
              + "]|.*?)(?:\\h+[#\uff03].*)?",
          Pattern.DOTALL);

  private TypedFile() {}

  /** One line that is no comment. */
  public static final class Line {
    public final int number;
    public final String name;

    /** Never empty. It has its quotes, which are part of some headers. */
    final String value;

    private Line(int number, String name, String value) {
      this.number = number;
      this.name = name;
      this.value = value;
    }

    /** Without the quotes around it. */
    public String unquoted() {
      int last = value.length() - 1;
      return last > 1
              && QUOTES.indexOf(value.charAt(0)) >= 0
              && QUOTES.indexOf(value.charAt(last)) >= 0
          ? value.substring(1, last)
          : value;
    }

    /** For text that travels in a header, where nothing but ASCII arrives as it was sent. */
    public String requireAscii(String text) throws BadConfiguration {
      for (int i = 0; i < text.length(); i++) {
        if (text.charAt(i) > '~' || (text.charAt(i) < ' ' && text.charAt(i) != '\t')) {
          throw wrong(
              "has the character U+"
                  + Integer.toHexString(0x10000 | text.charAt(i))
                      .substring(1)
                      .toUpperCase(Locale.ROOT)
                  + ", where only ASCII can stand");
        }
      }
      return text;
    }

    public BadConfiguration wrong(String cause) {
      return new BadConfiguration("line " + number + " " + cause);
    }
  }

  /** The form, such as name:token, is for messages. They never repeat a value. */
  public static List<Line> read(String file, String form) throws BadConfiguration {
    byte[] bytes = new FileSource(file).read();
    if (bytes.length > MAX_BYTES) {
      throw new BadConfiguration("it is over the limit of 64 KB");
    }
    List<Line> lines = new ArrayList<>();
    String[] texts = decode(bytes).split("\r\n|[\r\n]", -1);
    for (int i = 0; i < texts.length; i++) {
      String text = texts[i].replaceAll("[\ufeff\u200b]|^\\h+|\\h+$", "");
      if (text.isEmpty() || text.startsWith("#") || text.startsWith("\uff03")) {
        continue;
      }
      Matcher pair = PAIR.matcher(text);
      Line line =
          pair.matches() ? new Line(i + 1, pair.group(1), pair.group(2)) : new Line(i + 1, "", "");
      if (text.indexOf(0) >= 0 || (line.name + line.value).indexOf('\ufffd') >= 0) {
        throw line.wrong("is not UTF-8; save the file as UTF-8");
      }
      if (line.value.isEmpty() || line.value.matches("#\\h.*")) {
        throw line.wrong("is not " + form);
      }
      lines.add(line);
    }
    return lines;
  }

  /**
   * By its byte order mark. Bytes of another encoding become U+FFFD, which does no harm in a
   * comment.
   */
  static String decode(byte[] bytes) throws BadConfiguration {
    try (YamlUnicodeReader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
      int unused = reader.read(new char[0]);
      return new String(bytes, reader.getEncoding());
    } catch (IOException unreadable) {
      throw new BadConfiguration("this is not text");
    }
  }
}
