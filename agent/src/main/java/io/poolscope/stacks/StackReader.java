package io.poolscope.stacks;

import io.poolscope.jvm.Frames;
import io.poolscope.model.Activity;
import io.poolscope.model.Activity.Mark;
import io.poolscope.model.ApplicationPackages;
import io.poolscope.model.Cause;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says what a thread is doing, from its stack, its state and its use of the CPU. */
public final class StackReader {
  /** A thread this busy is not waiting, even if it was caught in a read or write. */
  private static final double HOT = 0.8;

  /** Below this, a thread in an unknown native method is waiting there. */
  private static final double WARM = 0.05;

  private static final Pattern PARKS = Pattern.compile("park|wait0?|sleep.*");

  /** What a wait for work can pass for, inside a library. */
  private static final Set<Cause> CALLS =
      EnumSet.of(Cause.REMOTE_CALL, Cause.DB_QUERY, Cause.UNKNOWN, Cause.LOGGING);

  private final SignatureTable table = new SignatureTable();
  private final Supplier<ApplicationPackages> packages;

  public StackReader(Supplier<ApplicationPackages> packages) {
    this.packages = packages;
  }

  /** The CPU share is of one core since the last look, if that is known. */
  Activity read(Thread.State state, StackTraceElement[] stack, @Nullable Double cpuShare) {
    ApplicationPackages known = packages.get();
    ApplicationFrames own = new ApplicationFrames(stack, known, table);
    List<WaitSignature> rows = table.rows(stack, own.line);
    WaitNames names = new WaitNames(stack, own.line);
    boolean inNative = stack.length > 0 && stack[0].isNativeMethod();
    // The state can lag: a thread that was just woken is still in the method that it waited in.
    boolean parked =
        state == Thread.State.WAITING
            || state == Thread.State.TIMED_WAITING
            || (inNative && PARKS.matcher(stack[0].getMethodName()).matches())
            || spins(stack, rows);
    Cause running = parked ? null : running(state, inNative, cpuShare);
    WaitSignature fit =
        running != null
            ? null
            : rows.stream().filter(row -> row.appliesWhen(parked)).findFirst().orElse(null);
    Cause byTable =
        running != null
            ? running
            : fit != null && fit.cause != null
                ? fit.cause
                : !parked && cpuShare != null && cpuShare >= WARM ? Cause.CPU : Cause.UNKNOWN;
    boolean isNamed = fit != null && fit.library != null;
    boolean isOfApplication =
        own.isCertain || (!own.isEmpty() && !known.exclude(stack[own.line].getClassName()));
    Cause cause =
        running == null && isOfApplication && !(isNamed && awaitsWork(fit))
            ? names.improve(byTable, isNamed, parked)
            : byTable;

    Set<Mark> marks = marksOf(stack, rows, parked, cause);
    if (state == Thread.State.TIMED_WAITING && cause != Cause.SLEEP) {
      marks.add(Mark.TIMEOUT);
    }
    if (cause == Cause.LOCK && byTable != Cause.LOCK) {
      marks.add(Mark.NO_OWNER);
    }
    if (isOwnLoop(stack, own, isOfApplication, parked, cause)) {
      marks.add(Mark.OWN_LOOP);
    }
    boolean awaitsWork =
        marks.contains(Mark.OWN_LOOP)
            || (cause == byTable && awaitsWork(fit))
            || (isOfApplication
                && (CALLS.contains(cause) || marks.contains(Mark.AWAITS_FUTURE))
                && names.asksForWork());

    List<String> lines = new ArrayList<>(stack.length);
    for (StackTraceElement element : stack) {
      lines.add(text(element));
    }
    int line = own.isEmpty() ? firstOutsideJdk(stack) : own.line;
    return new Activity(
        cause,
        libraryOf(fit, rows),
        line < 0 ? null : lines.get(line),
        awaitsWork,
        lines,
        own.path(lines),
        marks);
  }

  /**
   * Some JDKs wait for a forked task by looking for work again and again, and some queues for room
   * by yielding.
   */
  private static boolean spins(StackTraceElement[] stack, List<WaitSignature> rows) {
    String top = stack.length == 0 ? "" : stack[0].getClassName() + "." + stack[0].getMethodName();
    return (top.startsWith("java.util.concurrent.ForkJoinPool") && top.contains(".help"))
        || (top.startsWith("java.lang.Thread.yield")
            && rows.stream().anyMatch(row -> row.mark == Mark.AWAITS_ROOM));
  }

  private static boolean awaitsWork(@Nullable WaitSignature fit) {
    return fit != null && fit.awaitsWork;
  }

  /** The worker finished its task before its stack was read. */
  public boolean isBetweenTasks(StackTraceElement[] stack) {
    return stack.length == 0
        || Arrays.stream(stack).anyMatch(frame -> table.any(frame, row -> row.isBetweenTasks));
  }

  /** Neither the JDK's nor that of a library in the table, so perhaps the application's. */
  public boolean isUnlisted(StackTraceElement frame) {
    return !Frames.isJdk(frame.getClassName()) && !table.any(frame, row -> !row.isAnywhere);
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

  private Set<Mark> marksOf(
      StackTraceElement[] stack, List<WaitSignature> above, boolean parked, Cause cause) {
    Set<Mark> marks = EnumSet.noneOf(Mark.class);
    above.stream()
        .filter(row -> row.mark != null && row.appliesWhen(parked))
        .forEach(row -> marks.add(row.mark));
    table.rows(stack, stack.length).stream()
        .filter(row -> row.isAnywhere && row.mark != Mark.OWN_LOOP)
        .forEach(row -> marks.add(row.mark));
    // Who called the wait has said what it is for.
    if (cause != Cause.SUBTASK) {
      marks.remove(Mark.AWAITS_FUTURE);
    }
    if (cause != Cause.LOCK) {
      marks.remove(Mark.NO_OWNER);
    }
    return marks;
  }

  /** The JDK's housekeeping, a long poll, or a library's loop with nothing in it but its wait. */
  private boolean isOwnLoop(
      StackTraceElement[] stack,
      ApplicationFrames own,
      boolean isOfApplication,
      boolean parked,
      Cause cause) {
    if (stack.length == 0 || cause == Cause.CPU || cause == Cause.LOCK) {
      return false;
    }
    if (Arrays.stream(stack).allMatch(frame -> Frames.isJdk(frame.getClassName()))) {
      return true;
    }
    return table.rows(stack, own.isCertain ? own.line + 1 : stack.length).stream()
            .anyMatch(row -> row.mark == Mark.OWN_LOOP)
        || (!isOfApplication && parked && CALLS.contains(cause) && WaitNames.isBareLoop(stack));
  }

  private static @Nullable String libraryOf(@Nullable WaitSignature fit, List<WaitSignature> rows) {
    return fit != null && fit.library != null
        ? fit.library
        : rows.stream().map(row -> row.library).filter(Objects::nonNull).findFirst().orElse(null);
  }

  private static int firstOutsideJdk(StackTraceElement[] stack) {
    for (int i = 0; i < stack.length; i++) {
      if (!Frames.isJdk(stack[i].getClassName()) && !Frames.isGenerated(stack[i].getClassName())) {
        return i;
      }
    }
    return -1;
  }

  /**
   * Text alone, since an element can pin its class, and shared, since workers' stacks are alike.
   */
  private static String text(StackTraceElement frame) {
    return Frames.spell(frame).intern();
  }
}
