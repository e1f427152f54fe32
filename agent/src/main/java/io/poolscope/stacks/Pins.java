package io.poolscope.stacks;

import io.poolscope.jvm.Frames;
import io.poolscope.jvm.JavaVersion;
import io.poolscope.model.Pin;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds what pins a virtual thread. The JVM does not tell which of its frames hold monitors, so
 * their class files are asked.
 */
final class Pins {
  private static final int MAX_REMEMBERED_FRAMES = 1024;
  private static final boolean MONITORS_PIN = JavaVersion.FEATURE < 24;

  private final Function<StackTraceElement, @Nullable Integer> monitorLine;
  private final Map<String, Integer> monitorLines = new HashMap<>();

  /**
   * The function gives the line at which a frame took a monitor: negative for none, and null for no
   * answer.
   */
  Pins(Function<StackTraceElement, @Nullable Integer> monitorLine) {
    this.monitorLine = monitorLine;
  }

  /** The innermost cause. */
  Pin of(ThreadDump dump) {
    for (int i = 0; i < dump.stack.length; i++) {
      StackTraceElement frame = dump.stack[i];
      if (frame.getMethodName().equals("<clinit>")) {
        return new Pin(Pin.Reason.CLASS_INITIALIZER, Frames.spell(frame));
      }
      // The native method on top of a thread that waits is that wait.
      if (frame.isNativeMethod() && (i > 0 || dump.state == Thread.State.RUNNABLE)) {
        return new Pin(Pin.Reason.NATIVE_CALL, Frames.spell(frame));
      }
      Integer line = MONITORS_PIN ? monitorLineOf(frame) : Integer.valueOf(-1);
      if (line == null) {
        break;
      }
      if (line >= 0) {
        return new Pin(
            Pin.Reason.MONITOR,
            Frames.spell(
                new StackTraceElement(
                    frame.getClassName(), frame.getMethodName(), frame.getFileName(), line)));
      }
    }
    return new Pin(MONITORS_PIN ? Pin.Reason.MONITOR : Pin.Reason.NATIVE_CALL, null);
  }

  private @Nullable Integer monitorLineOf(StackTraceElement frame) {
    // It takes a monitor of its own for a moment.
    if (frame.getClassName().equals("java.lang.VirtualThread")) {
      return -1;
    }
    if (monitorLines.size() >= MAX_REMEMBERED_FRAMES) {
      monitorLines.clear();
    }
    return monitorLines.computeIfAbsent(Frames.spell(frame), text -> monitorLine.apply(frame));
  }
}
