package io.poolscope.dump;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.poolscope.model.FrameText;
import io.poolscope.output.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Threads, written down as each tool would. */
public final class MadeUpDump {
  /** The tools. */
  public enum Format {
    JSTACK_8,
    JSTACK_21,
    ACTUATOR_TEXT,
    ACTUATOR_JSON,
    TO_FILE_21,
    TO_FILE_25,
    TO_FILE_JSON
  }

  /** Frames are top first. A lock is a class and a number, such as {@code a.B@1f}. */
  public record Entry(
      long id,
      String name,
      Thread.State state,
      List<String> frames,
      String awaits,
      String holds,
      double cpuMillis) {
    public Entry awaiting(String lock) {
      return new Entry(id, name, state, frames, lock, holds, cpuMillis);
    }

    public Entry holding(String lock) {
      return new Entry(id, name, state, frames, awaits, lock, cpuMillis);
    }

    public Entry after(double cpu) {
      return new Entry(id, name, state, frames, awaits, holds, cpu);
    }
  }

  private static final String ROOT = "java.lang.Thread.run(Thread.java:840)";

  public static Entry thread(long id, String name, Thread.State state, List<String> frames) {
    return new Entry(
        id, name, state, Stream.concat(frames.stream(), Stream.of(ROOT)).toList(), "", "", 1.5);
  }

  public static String write(Format format, int second, List<Entry> threads) {
    String time = Instant.parse("2026-01-05T10:00:00Z").plusSeconds(second).toString();
    String opening =
        time.replace('T', ' ').replace("Z", "")
            + "\nFull thread dump OpenJDK 64-Bit Server VM (mixed mode):\n\n";
    Function<Function<Entry, String>, String> each =
        how ->
            threads.stream()
                .map(how)
                .collect(Collectors.joining(format.name().endsWith("JSON") ? ",\n" : "\n"));
    return switch (format) {
      case JSTACK_8, JSTACK_21 ->
          opening
              + each.apply(thread -> jstack(thread, format == Format.JSTACK_21, second))
              + "\n\"VM Thread\" os_prio=0 tid=0x00007f01 nid=0x5 runnable \n\nJNI global refs: 6\n";
      case ACTUATOR_TEXT -> opening + each.apply(MadeUpDump::actuator);
      case ACTUATOR_JSON -> "{\"threads\":[" + each.apply(MadeUpDump::actuatorJson) + "]}";
      case TO_FILE_21, TO_FILE_25 ->
          "4242\n"
              + time
              + "\n25.0.1+8-LTS\n\n"
              + each.apply(thread -> toFile(thread, format == Format.TO_FILE_25, time));
      case TO_FILE_JSON ->
          "{\n  \"threadDump\": {\n\"processId\": \"4242\", \"time\": \""
              + time
              + "\", \"threadContainers\": [{\"threads\": ["
              + each.apply(MadeUpDump::toFileJson)
              + "]}]}}\n";
    };
  }

  private static String jstack(Entry thread, boolean withCpu, int second) {
    String times =
        withCpu
            ? String.format(
                Locale.ROOT, "cpu=%.2fms elapsed=%d.00s ", thread.cpuMillis, 100 + second)
            : "";
    return "\"%s\" #%d %sprio=5 os_prio=0 %stid=0x00007f%06x nid=0x%x runnable  [0x00007f00]\n"
            .formatted(
                thread.name, thread.id, withCpu ? "[77] daemon " : "", times, thread.id, thread.id)
        + body(
            thread,
            frame ->
                withCpu && frame.startsWith("java.")
                    ? frame.replace("(", "(java.base@21.0.1/")
                    : frame,
            "0x00000");
  }

  private static String actuator(Entry thread) {
    return "\"%s\" - Thread t@%d\n".formatted(thread.name, thread.id)
        + body(
            thread,
            frame -> (frame.startsWith("java.") ? "java.base@17.0.9/" : "app//") + frame,
            "");
  }

  private static String body(Entry thread, UnaryOperator<String> spell, String zeros) {
    UnaryOperator<String> lock =
        name -> name.replaceFirst("(.*)@(.*)", "<" + zeros + "$2> (a $1)\n");
    List<String> lines =
        new ArrayList<>(
            thread.frames.stream().map(frame -> "\tat " + spell.apply(frame) + "\n").toList());
    if (!thread.awaits.isEmpty()) {
      lines.add(
          1,
          (thread.state == Thread.State.BLOCKED
                  ? "\t- waiting to lock "
                  : "\t- parking to wait for  ")
              + lock.apply(thread.awaits));
    }
    return "   java.lang.Thread.State: "
        + thread.state
        + "\n"
        + String.join("", lines)
        + "\n   Locked ownable synchronizers:\n\t- "
        + (thread.holds.isEmpty() ? "None\n" : lock.apply(thread.holds));
  }

  private static String toFile(Entry thread, boolean withState, String time) {
    return "#%d \"%s\"%s\n"
            .formatted(thread.id, thread.name, withState ? " " + thread.state + " " + time : "")
        + thread.frames.stream()
            .map(
                frame ->
                    (withState ? "    at " : "      ")
                        + (frame.startsWith("java.") ? "java.base/" : "")
                        + frame
                        + "\n")
            .collect(Collectors.joining());
  }

  private static String toFileJson(Entry thread) {
    return json(
        Map.of(
            "tid",
            "" + thread.id,
            "name",
            thread.name,
            "state",
            thread.state.name(),
            "stack",
            thread.frames));
  }

  private static String actuatorJson(Entry thread) {
    return json(
        Map.of(
            "threadId",
            thread.id,
            "threadName",
            thread.name,
            "threadState",
            thread.state.name(),
            "stackTrace",
            thread.frames.stream()
                .map(
                    frame ->
                        Map.of(
                            "className",
                            FrameText.className(frame),
                            "methodName",
                            frame.replaceFirst(".*\\.(.*)\\(.*", "$1"),
                            "fileName",
                            frame.replaceFirst(".*\\((.*?)[:)].*", "$1"),
                            "lineNumber",
                            FrameText.line(frame),
                            "nativeMethod",
                            frame.endsWith("(Native Method)")))
                .toList()));
  }

  static String json(Object value) {
    try {
      return new String(Json.bytes(value), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private MadeUpDump() {}
}
