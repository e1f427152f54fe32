package io.poolscope.stacks;

import io.poolscope.jvm.Frames;
import io.poolscope.model.ApplicationPackages;
import io.poolscope.model.CallPath;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Picks the application's frames out of one stack: its line, and its entry. */
final class ApplicationFrames {
  private static final int MAX_KEPT = 24;

  /** Sources that a build generates for gRPC, Thrift or SOAP. */
  private static final Pattern STUB =
      Pattern.compile("Grpc\\$|Stub$|\\$(Async)?Client$|\\$(Async)?Processor\\$");

  private static final Pattern RUNS_TASKS =
      Pattern.compile(
          "run|call|main|serve|work(er)?|(do|inner)Run|runWorker|.*[lL]oop|(lambda|access)\\$.*");

  /** What a filter, an interceptor or an aspect calls to hand the work on. */
  private static final Pattern HANDS_ON =
      Pattern.compile("doFilter|filter|proceed|next|handleRequest|fire[A-Z].*");

  /** The index of the application's topmost frame, or the stack's length. */
  final int line;

  /** That frame is in one of the application's packages, and not merely in no known library. */
  final boolean isCertain;

  private final StackTraceElement[] stack;
  private final BitSet own = new BitSet();

  ApplicationFrames(StackTraceElement[] stack, ApplicationPackages packages, SignatureTable table) {
    this.stack = stack;
    // A library that is shaded into the application's packages still has its rows.
    Predicate<StackTraceElement> inPackages =
        frame ->
            packages.contain(frame.getClassName()) && !table.any(frame, row -> row.library != null);
    isCertain = choose(inPackages);
    if (!isCertain && choose(frame -> !table.any(frame, row -> !row.isAnywhere))) {
      String project = ApplicationPackages.projectOf(stack[own.nextSetBit(0)].getClassName());
      for (int i = 0; i < stack.length; i++) {
        own.set(i, own.get(i) && stack[i].getClassName().startsWith(project));
      }
    }
    line = own.isEmpty() ? stack.length : own.nextSetBit(0);
  }

  /**
   * A proxy has no lines. Nor has code that was compiled without them, which counts if there is no
   * other.
   */
  private boolean choose(Predicate<StackTraceElement> test) {
    BitSet withLines = new BitSet();
    for (int i = 0; i < stack.length; i++) {
      String type = stack[i].getClassName();
      if (!Frames.isJdk(type)
          && !Frames.isGenerated(type)
          && test.test(stack[i])
          && !STUB.matcher(type).find()) {
        own.set(i);
        withLines.set(i, stack[i].getLineNumber() >= 0 || stack[i].isNativeMethod());
      }
    }
    if (!withLines.isEmpty()) {
      own.and(withLines);
    }
    return !own.isEmpty();
  }

  boolean isEmpty() {
    return own.isEmpty();
  }

  /** The texts are those of the stack's frames. */
  CallPath path(List<String> texts) {
    if (own.isEmpty()) {
      return CallPath.NONE;
    }
    int stream = streamCaller();
    return new CallPath(
        own.stream().limit(MAX_KEPT).mapToObj(texts::get).collect(Collectors.toList()),
        texts.get(entry()),
        stream < 0 ? null : texts.get(stream));
  }

  /** The outermost frame that does more than pass the work on. */
  private int entry() {
    int at = own.length() - 1;
    for (int passed; at > line && (passed = passedOnUpTo(at)) > line; ) {
      at = own.previousSetBit(passed - 1);
    }
    return at;
  }

  /**
   * The last of the frames from this one upwards that only pass the work on, or a negative number.
   */
  private int passedOnUpTo(int outermost) {
    if (isBridge(outermost)) {
      return outermost;
    }
    for (int at = outermost;
        at > line && own.get(at) && RUNS_TASKS.matcher(method(at)).matches();
        at--) {
      if (method(at - 1).equals("run") || method(at - 1).equals("call")) {
        return at;
      }
    }
    int callee = own.previousClearBit(outermost);
    return callee > line
            && (HANDS_ON.matcher(method(callee)).matches() || isCalledBy(callee, outermost))
        ? callee + 1
        : -1;
  }

  private boolean isBridge(int at) {
    return method(at).startsWith("access$")
        || (method(at).equals(method(at - 1))
            && stack[at].getClassName().equals(stack[at - 1].getClassName()));
  }

  /** Whether the frame calls back into the library method from which it came. */
  private boolean isCalledBy(int callee, int frame) {
    String type = stack[callee].getClassName();
    for (int i = frame + 1;
        i < stack.length && !Frames.isJdk(type) && !Frames.isGenerated(type);
        i++) {
      if (stack[i].getClassName().equals(type) && method(i).equals(method(callee))) {
        return true;
      }
    }
    return false;
  }

  private int streamCaller() {
    if (stack[stack.length - 1]
        .getClassName()
        .equals("java.util.concurrent.ForkJoinWorkerThread")) {
      return -1;
    }
    for (int i = stack.length - 2; i >= 0; i--) {
      if (stack[i].getClassName().equals("java.util.concurrent.ForkJoinTask")
          && stack[i + 1].getClassName().startsWith("java.util.stream.")) {
        return own.nextSetBit(i);
      }
    }
    return -1;
  }

  private String method(int index) {
    return stack[index].getMethodName();
  }
}
