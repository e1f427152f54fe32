package io.poolscope.stacks;

import io.poolscope.jvm.Frames;
import io.poolscope.model.Activity;
import io.poolscope.model.Cause;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says what a thread is doing, from its stack, its state and its use of the CPU. */
final class StackReader {
  /** A thread this busy is not waiting, even if it was caught in a read or write. */
  private static final double HOT = 0.8;

  /** Below this, a thread in an unknown native method is waiting there. */
  private static final double WARM = 0.05;

  private static final int MAX_REMEMBERED_METHODS = 4096;
  private static final Pattern PARKS = Pattern.compile("park|wait0?|sleep.*");

  private final List<WaitSignature> table = WaitSignature.table();
  private final Map<String, BitSet> rowsByMethod = new HashMap<>();
  private final BitSet idleRows = new BitSet();

  StackReader() {
    for (int row = 0; row < table.size(); row++) {
      idleRows.set(row, table.get(row).isBetweenTasks);
    }
  }

  /** The CPU share is of one core since the last look, if that is known. */
  Activity read(Thread.State state, StackTraceElement[] stack, @Nullable Double cpuShare) {
    BitSet rows = new BitSet();
    StackTraceElement application = null;
    StackTraceElement firstOutsideJdk = null;
    for (int i = 0; i < stack.length && application == null; i++) {
      String type = stack[i].getClassName();
      BitSet matches = rows(stack[i]);
      rows.or(matches);
      // Lambda classes and proxies have no line to look at.
      if (!Frames.isJdk(type) && !type.contains("$$")) {
        firstOutsideJdk = firstOutsideJdk == null ? stack[i] : firstOutsideJdk;
        application = matches.isEmpty() ? stack[i] : null;
      }
    }
    boolean inNative = stack.length > 0 && stack[0].isNativeMethod();
    // The state can lag: a thread that was just woken is still in the method that it waited in.
    boolean parked =
        state == Thread.State.WAITING
            || state == Thread.State.TIMED_WAITING
            || (inNative && PARKS.matcher(stack[0].getMethodName()).matches());
    Cause cause = parked ? null : running(state, inNative, cpuShare);
    WaitSignature fit = cause == null ? first(rows, parked) : null;
    if (fit != null) {
      cause = fit.cause;
    }
    if (cause == null) {
      cause = !parked && cpuShare != null && cpuShare >= WARM ? Cause.CPU : Cause.UNKNOWN;
    }
    StackTraceElement frame = application == null ? firstOutsideJdk : application;
    List<String> lines = new ArrayList<>(stack.length);
    for (StackTraceElement element : stack) {
      lines.add(text(element));
    }
    return new Activity(
        cause,
        fit != null && fit.library != null ? fit.library : anyLibrary(rows),
        frame == null ? null : text(frame),
        fit != null && fit.awaitsWork,
        lines);
  }

  /** The worker finished its task before its stack was read. */
  boolean isBetweenTasks(StackTraceElement[] stack) {
    return stack.length == 0
        || Arrays.stream(stack).anyMatch(frame -> rows(frame).intersects(idleRows));
  }

  /** Null where the frames must decide. */
  private static @Nullable Cause running(
      Thread.State state, boolean inNative, @Nullable Double cpuShare) {
    if (state == Thread.State.BLOCKED) {
      return Cause.LOCK;
    }
    if (inNative) {
      return cpuShare != null && cpuShare >= HOT ? Cause.CPU : null;
    }
    // Waiting for a core counts as CPU. So would waiting for another thread's class
    // initializer, which the JVM calls runnable, but that uses no CPU at all.
    return cpuShare != null && cpuShare == 0 ? Cause.UNKNOWN : Cause.CPU;
  }

  private @Nullable WaitSignature first(BitSet rows, boolean parked) {
    return rows.stream()
        .mapToObj(table::get)
        .filter(row -> row.appliesWhen(parked))
        .findFirst()
        .orElse(null);
  }

  private @Nullable String anyLibrary(BitSet rows) {
    return rows.stream()
        .mapToObj(table::get)
        .filter(row -> row.library != null)
        .findFirst()
        .map(row -> row.library)
        .orElse(null);
  }

  private BitSet rows(StackTraceElement frame) {
    if (rowsByMethod.size() >= MAX_REMEMBERED_METHODS) {
      rowsByMethod.clear();
    }
    return rowsByMethod.computeIfAbsent(
        "." + frame.getClassName() + "." + frame.getMethodName(),
        method -> {
          BitSet rows = new BitSet();
          for (int row = 0; row < table.size(); row++) {
            rows.set(row, table.get(row).names(method));
          }
          return rows;
        });
  }

  /**
   * Text alone, since an element can pin its class, and shared, since workers' stacks are alike.
   */
  private static String text(StackTraceElement frame) {
    return Frames.spell(frame).intern();
  }
}
