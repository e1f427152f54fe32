package io.poolscope.dump;

import static java.util.stream.Collectors.toList;

import io.poolscope.output.json.JsonStreams;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One dump as Thread.dump_to_file or Spring Boot Actuator writes it in JSON. */
final class JsonDump {
  private final DumpReader reader;
  private final Dump dump;

  JsonDump(DumpReader reader, String source) {
    this.reader = reader;
    dump = new Dump(source);
  }

  void read(SavedText text) throws IOException {
    dump.isWhole = JsonStreams.forEach(text, "threads", this::thread, this::fact);
    reader.end(dump);
  }

  private void fact(String field, String value) {
    if (field.equals("time")) {
      dump.setTime(Dump.Clock.UTC, value);
    } else if (field.equals("processId")) {
      dump.identity.put("pid", value);
    }
  }

  private void thread(Map<?, ?> fields) {
    if (fields.containsKey("tid")) {
      reader.add(dump, ofJdk(fields));
    } else if (fields.containsKey("threadId")) {
      reader.add(dump, ofActuator(fields));
    }
  }

  private DumpedThread ofJdk(Map<?, ?> fields) {
    dump.listsVirtualThreads = true;
    DumpedThread thread =
        new DumpedThread(number(fields.get("tid")), Objects.toString(fields.get("name"), ""));
    thread.setState(fields.get("state"));
    thread.stack = stack(list(fields.get("stack")).stream().map(String::valueOf));
    // Before JDK 25 only its stack tells.
    thread.virtual =
        Boolean.TRUE.equals(fields.get("virtual"))
            || (thread.stack.length > 0
                && thread
                    .stack[thread.stack.length - 1]
                    .getClassName()
                    .equals("java.lang.VirtualThread"));
    Map<?, ?> blocker = map(fields.get("parkBlocker"));
    thread.awaited = text(blocker.isEmpty() ? fields.get("blockedOn") : blocker.get("object"));
    thread.ownerId = number(blocker.get("owner"));
    thread.release(text(fields.get("waitingOn")));
    for (Object frame : list(fields.get("monitorsOwned"))) {
      list(map(frame).get("locks")).forEach(lock -> thread.hold(text(lock)));
    }
    return thread;
  }

  private DumpedThread ofActuator(Map<?, ?> fields) {
    dump.listsOwnedLocks = true;
    DumpedThread thread =
        new DumpedThread(
            number(fields.get("threadId")), Objects.toString(fields.get("threadName"), ""));
    thread.setState(fields.get("threadState"));
    thread.stack = stack(list(fields.get("stackTrace")).stream().map(frame -> spell(map(frame))));
    thread.awaited = text(fields.get("lockName"));
    thread.ownerId = number(fields.get("lockOwnerId"));
    thread.waits = number(fields.get("blockedCount")) + number(fields.get("waitedCount"));
    for (Object lock : list(fields.get("lockedMonitors"))) {
      thread.hold(
          map(lock).get("className")
              + "@"
              + Long.toHexString(number(map(lock).get("identityHashCode"))));
    }
    return thread;
  }

  private static String spell(Map<?, ?> frame) {
    Object line = frame.get("lineNumber");
    String file = Objects.toString(frame.get("fileName"), "Unknown Source");
    String place =
        Boolean.TRUE.equals(frame.get("nativeMethod"))
            ? "Native Method"
            : number(line) < 0 ? file : file + ":" + line;
    return frame.get("className") + "." + frame.get("methodName") + "(" + place + ")";
  }

  private StackTraceElement[] stack(Stream<String> frames) {
    return reader.stacks.stack(
        frames
            .limit(SharedStacks.MAX_FRAMES)
            .map(reader.stacks::frame)
            .filter(Objects::nonNull)
            .collect(toList()));
  }

  /** The JDK writes its numbers as text. Negative if it is none. */
  private static long number(@Nullable Object value) {
    return value instanceof Number
        ? ((Number) value).longValue()
        : String.valueOf(value).matches("\\d{1,18}") ? Long.parseLong(String.valueOf(value)) : -1;
  }

  private static @Nullable String text(@Nullable Object value) {
    return value instanceof String ? (String) value : null;
  }

  private static List<?> list(@Nullable Object value) {
    return value instanceof List ? (List<?>) value : Collections.emptyList();
  }

  private static Map<?, ?> map(@Nullable Object value) {
    return value instanceof Map ? (Map<?, ?>) value : Collections.emptyMap();
  }
}
