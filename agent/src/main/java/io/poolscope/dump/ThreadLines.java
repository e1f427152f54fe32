package io.poolscope.dump;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The lines below a thread's header: its state, its frames and its locks. An application may log in
 * between.
 */
final class ThreadLines {
  private static final String STATE = "java.lang.Thread.State: ";
  private static final Pattern EXCEPTION =
      Pattern.compile(
          "(Caused by: |Suppressed: |Exception in thread .{0,200}?)?[a-z][\\w$.]*\\.[\\w$]*(Exception|Error|Throwable)(:|$)");
  private static final Pattern PART_OF_HEADER = Pattern.compile("\"|#\\d");
  private static final Pattern HAS_NO_FRAMES =
      Pattern.compile("DestroyJavaVM|Notification Thread|Signal Dispatcher|Attach Listener");
  private static final Pattern LOCK =
      Pattern.compile(
          "- ([A-Za-z()\\- ]*?) *<(?:0x0*)?([^>]+)>(?: \\(a ([^ )]+)[^)]*\\))?(?:.*(?: t@|owner #)(\\d{1,18}))?");

  final ThreadHeader header;

  /** It has reached the list of owned locks, which follows the stack. */
  boolean listsOwnedLocks;

  private final DumpedThread thread;
  private final SharedStacks stacks;
  private final int wordsInPrefix;
  private final List<StackTraceElement> frames = new ArrayList<>();
  private boolean inLoggedException;

  /** The last line that was none of its own began as a header does. */
  boolean isFollowedByPartOfHeader;

  ThreadLines(ThreadHeader header, DumpedThread thread, SharedStacks stacks) {
    this.header = header;
    this.thread = thread;
    this.stacks = stacks;
    String prefix = header.prefix.trim();
    wordsInPrefix = prefix.isEmpty() ? 0 : prefix.split("[\\x00- ]+", -1).length;
  }

  /** Returns false for a line that is none of the thread's. */
  boolean read(String line) {
    String text = withoutPrefix(line);
    // Before JDK 25, Thread.dump_to_file writes no "at".
    boolean isBare = header.format == ThreadHeader.Format.DUMP_TO_FILE && thread.state == null;
    StackTraceElement frame =
        text.startsWith("at ")
            ? stacks.frame(text.substring(3))
            : isBare ? stacks.frame(text) : null;
    if (frame != null) {
      add(frame);
      return true;
    }
    if (text.startsWith("... ") || readDetail(text)) {
      inLoggedException = false;
      return true;
    }
    isFollowedByPartOfHeader = PART_OF_HEADER.matcher(text).lookingAt();
    inLoggedException |= EXCEPTION.matcher(text).lookingAt();
    return false;
  }

  /** A prefix differs from line to line, but its words are as many. */
  private String withoutPrefix(String line) {
    String text = line.trim();
    int at = 0;
    for (int word = 0; word < wordsInPrefix && !text.startsWith("at "); word++) {
      while (at < text.length() && text.charAt(at) > ' ') {
        at++;
      }
      while (at < text.length() && text.charAt(at) <= ' ') {
        at++;
      }
    }
    return text.substring(at);
  }

  private void add(StackTraceElement frame) {
    if (inLoggedException) {
      inLoggedException = !isOutermost(frame);
    } else if (frames.size() < SharedStacks.MAX_FRAMES && !listsOwnedLocks) {
      frames.add(frame);
    }
  }

  private static boolean isOutermost(StackTraceElement frame) {
    return frame.getMethodName().equals("main")
        || (frame.getMethodName().equals("run") && frame.getClassName().endsWith("Thread"));
  }

  private boolean readDetail(String text) {
    if (text.startsWith(STATE)) {
      thread.setState(text.substring(STATE.length()).split(" ", 2)[0]);
    } else if (text.startsWith("Locked ownable synchronizers")) {
      listsOwnedLocks = true;
    } else if (text.startsWith("- waiting on the Class initialization monitor")) {
      thread.awaitsClass = true;
    } else {
      return text.startsWith("- ") && readLock(LOCK.matcher(text));
    }
    return true;
  }

  private boolean readLock(Matcher line) {
    if (!line.lookingAt()) {
      return false;
    }
    String verb = line.group(1);
    // One that was optimized away, or is not known, is described in words.
    String lock =
        line.group(2).contains(" ")
            ? null
            : line.group(3) == null ? line.group(2) : line.group(3) + "@" + line.group(2);
    if (verb.isEmpty() || verb.equalsIgnoreCase("locked")) {
      thread.hold(lock);
    } else if (verb.equals("waiting on")) {
      thread.release(lock);
    } else if (verb.startsWith("waiting to") || verb.startsWith("parking")) {
      thread.release(lock);
      thread.awaited = lock;
      thread.ownerId = line.group(4) == null ? -1 : Long.parseLong(line.group(4));
    }
    return true;
  }

  /**
   * Whether its stack goes down to where a thread starts, for a format that has no closing line.
   */
  boolean seemsWhole() {
    if (listsOwnedLocks || header.format == ThreadHeader.Format.ACTUATOR) {
      return listsOwnedLocks;
    }
    return frames.isEmpty()
        ? HAS_NO_FRAMES.matcher(thread.name).matches()
        : isOutermost(frames.get(frames.size() - 1));
  }

  DumpedThread end() {
    thread.stack = stacks.stack(frames);
    thread.awaitsClass |=
        header.isInObjectWait()
            && thread.state == Thread.State.RUNNABLE
            && !frames.isEmpty()
            && !frames.get(0).getClassName().equals("java.lang.Object");
    return thread;
  }
}
