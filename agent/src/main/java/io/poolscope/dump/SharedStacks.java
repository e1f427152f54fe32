package io.poolscope.dump;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Frames from their text. Equal frames and equal stacks are kept once, however many threads have
 * them.
 */
final class SharedStacks {
  /** Twice what HotSpot prints by default. */
  static final int MAX_FRAMES = 2048;

  private static final int NATIVE = -2;

  /** A loader and a module can stand before the class, and an address after that of a lambda. */
  private static final Pattern METHOD =
      Pattern.compile(
          "(?:[^\\s/]*+/){0,2}?([\\p{L}_$][^\\s/@]*?)(?:/(?:0x\\p{XDigit}++|\\d++))?\\.([^./]++)");

  private static final Pattern LINE = Pattern.compile("(.*):(-?\\d{1,9})");
  private static final int LONGEST_FRAME = 2000;

  private final Map<String, StackTraceElement> frames = new HashMap<>();
  private final Map<List<StackTraceElement>, StackTraceElement[]> stacks = new HashMap<>();

  /** As in a stack trace, without "at". Null if the text is no frame. */
  @Nullable StackTraceElement frame(String text) {
    return text.length() > LONGEST_FRAME ? null : frames.computeIfAbsent(text, SharedStacks::parse);
  }

  private static @Nullable StackTraceElement parse(String text) {
    int open = text.indexOf('(');
    // Some JVMs print the method's signature before its place.
    int last = text.lastIndexOf('(');
    int close = text.indexOf(')', last);
    Matcher method = METHOD.matcher(text).region(0, Math.max(0, open));
    if (close < 0 || !method.matches()) {
      return null;
    }
    String place = text.substring(Math.max(last, text.lastIndexOf('/', close)) + 1, close);
    Matcher line = LINE.matcher(place);
    boolean hasLine = line.matches();
    return new StackTraceElement(
        method.group(1),
        method.group(2),
        hasLine ? line.group(1) : place,
        hasLine ? Integer.parseInt(line.group(2)) : place.equals("Native Method") ? NATIVE : -1);
  }

  StackTraceElement[] stack(List<StackTraceElement> topFirst) {
    StackTraceElement[] stack = topFirst.toArray(DumpedThread.NO_FRAMES);
    return stacks.computeIfAbsent(Arrays.asList(stack), key -> stack);
  }
}
