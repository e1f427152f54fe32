package io.poolscope.dump;

import io.poolscope.model.Figures;
import io.poolscope.output.json.Json;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Finds the thread dumps in texts, whatever else is in them. */
public final class DumpReader {
  /** In all dumps together. */
  static final int MAX_THREADS = 1_000_000;

  private static final Pattern JSON_DUMP =
      Pattern.compile("\\{\\s*\"thread(s|Dump)\"\\s*:\\s*[\\[{]");
  private static final String DOCKER_LINE = "{\"log\":";

  /** In the order in which they were read. */
  public final List<Dump> dumps = new ArrayList<>();

  final SharedStacks stacks = new SharedStacks();
  private int threads;

  /** The message of an IOException completes "Cannot read it: ". */
  public void read(SavedText text) throws IOException {
    int before = dumps.size();
    boolean isEmpty = text.peek() < 0;
    TextDumps lines = new TextDumps(this, text.name);
    try {
      for (int first; (first = text.peek()) >= 0; ) {
        if (first == '{' && text.goesOnWith(JSON_DUMP)) {
          lines.end();
          new JsonDump(this, text.name).read(text);
        } else {
          lines.read(unwrapped(text.line()));
        }
      }
      lines.end();
    } catch (UncheckedIOException tooMany) {
      throw Objects.requireNonNull(tooMany.getCause());
    }
    if (dumps.size() == before) {
      throw new IOException(
          isEmpty && !text.brokeOff()
              ? "it is empty"
              : "it holds no thread with a stack, as jstack, jcmd Thread.print, Thread.dump_to_file, kill -3 and Spring Boot Actuator write them");
    }
    dumps.get(dumps.size() - 1).isWhole &= !text.brokeOff();
  }

  /**
   * Docker keeps each line of a log as a JSON object, syslog escapes tabs, and web pages harden
   * spaces.
   */
  private static String unwrapped(String line) throws IOException {
    String text = line;
    if (line.startsWith(DOCKER_LINE)) {
      try {
        text = String.valueOf(Json.read(new StringReader(line)).get("log"));
      } catch (IllegalArgumentException cutShort) {
        return "";
      }
    }
    text = text.replace('\u00a0', ' ');
    return text.contains("#011") ? text.replace("#011", "\t") : text;
  }

  void add(Dump dump, DumpedThread thread) {
    if (++threads > MAX_THREADS) {
      throw new UncheckedIOException(
          new IOException(
              "the dumps have over "
                  + Figures.number(MAX_THREADS)
                  + " threads in all. Give fewer of them"));
    }
    dump.threads.put(thread.id, thread);
  }

  void end(Dump dump) {
    if (dump.threads.values().stream().anyMatch(thread -> thread.stack.length > 0)) {
      dumps.add(dump);
    }
  }
}
