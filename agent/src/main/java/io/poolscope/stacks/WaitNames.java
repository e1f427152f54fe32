package io.poolscope.stacks;

import io.poolscope.jvm.Frames;
import io.poolscope.model.Cause;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** What the names of classes and methods say about a wait, in a library that no table lists. */
final class WaitNames {
  private static final Pattern RATE_LIMIT =
      Pattern.compile(
          "(?i)(RateLimit|Throttl|TokenBucket|LeakyBucket|bucket4j).*\\.(try)?(acquire|consume|a?wait|sleep|throttle|pause|park|take|limit|reserve)\\w*$");
  private static final Pattern LOCK =
      Pattern.compile("(Lock|Mutex|Semaphore)\\w*\\.(lock|tryLock|acquire|tryAcquire)\\w*$");
  private static final Pattern DB_CONNECTION =
      Pattern.compile("(DataSource|Jdbc\\w*Pool)\\w*\\.getConnection$");
  private static final Pattern BORROW =
      Pattern.compile(
          "(?<!Thread|ForkJoin|Worker|Task)Pool\\w*\\.((borrow|lease|acquire|claim|check[oO]ut)\\w*|get(Connection|Resource|Object|Client))$");
  private static final Pattern QUERY =
      Pattern.compile("Statement\\w*\\.execute\\w*$|ResultSet\\w*\\.next$");
  private static final Pattern LOGGER =
      Pattern.compile("(Appender|Logger|LogWriter|\\.tinylog\\..*|\\.logmanager\\..*)\\w*\\.\\w+$");
  private static final Pattern CLIENT =
      Pattern.compile(
          "(Client|Http|Rpc|RPC|Remot|Stub|Channel|Connection|Producer|Transport)[\\w$]*\\.[\\w$]+$");

  /** A call of a library with such a name waits for work, however the library does that. */
  private static final Pattern ASKS_FOR_WORK =
      Pattern.compile(
          "(take|poll)(First|Last|FromAny)?|receive(Message|Messages|Batch)?|b[lrz]m?pop\\w*|blmove|xread\\w*");

  private static final Pattern LOOP_OR_WAIT =
      Pattern.compile("(?i).*(run|loop|wait|take|poll|work|next|idle|park|lambda\\$).*");

  /** Above the application's line, innermost first. */
  private final List<String> library = new ArrayList<>();

  private final String own;

  WaitNames(StackTraceElement[] stack, int line) {
    for (int i = 0; i < line; i++) {
      if (!Frames.isJdk(stack[i].getClassName()) && !stack[i].getClassName().contains("$$Lambda")) {
        library.add(nameOf(stack[i]));
      }
    }
    own = line < stack.length ? nameOf(stack[line]) : "";
  }

  private static String nameOf(StackTraceElement frame) {
    return frame.getClassName() + "." + frame.getMethodName();
  }

  /**
   * The cause that the table gives, or a better one. A named library's row stands, unless that
   * library is waiting for a lock or a permit.
   */
  Cause improve(Cause byTable, boolean isOfNamedLibrary, boolean parked) {
    if (byTable == Cause.DB_CONNECTION
        || byTable == Cause.CLIENT_CONNECTION
        || byTable == Cause.CHILD_PROCESS
        || byTable == Cause.CPU) {
      return byTable;
    }
    if (parked && (inLibrary(RATE_LIMIT) || RATE_LIMIT.matcher(own).find())) {
      return Cause.RATE_LIMIT;
    }
    if (parked && (inLibrary(LOCK) || LOCK.matcher(own).find())) {
      return Cause.LOCK;
    }
    if (isOfNamedLibrary) {
      return byTable;
    }
    if (parked
        && byTable != Cause.SLEEP
        && (inLibrary(DB_CONNECTION) || DB_CONNECTION.matcher(own).find())) {
      return Cause.DB_CONNECTION;
    }
    if (parked && byTable != Cause.SLEEP && (inLibrary(BORROW) || BORROW.matcher(own).find())) {
      return Cause.CLIENT_CONNECTION;
    }
    if (byTable == Cause.LOCK || byTable == Cause.DISK) {
      return byTable;
    }
    if (inLibrary(QUERY)) {
      return Cause.DB_QUERY;
    }
    if (parked && inLibrary(LOGGER)) {
      return Cause.LOGGING;
    }
    return parked && byTable != Cause.SLEEP && inLibrary(CLIENT) ? Cause.REMOTE_CALL : byTable;
  }

  boolean hasLibraryFrames() {
    return !library.isEmpty();
  }

  /** By the method of the library that the application has called. */
  boolean asksForWork() {
    return hasLibraryFrames()
        && ASKS_FOR_WORK.matcher(methodOf(library.get(library.size() - 1))).matches();
  }

  /** Nothing but a loop and its wait. */
  static boolean isBareLoop(StackTraceElement[] stack) {
    return Arrays.stream(stack)
        .allMatch(
            frame ->
                Frames.isJdk(frame.getClassName())
                    || LOOP_OR_WAIT.matcher(frame.getMethodName()).matches());
  }

  private static String methodOf(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  private boolean inLibrary(Pattern names) {
    return library.stream().anyMatch(name -> names.matcher(name).find());
  }
}
