package io.poolscope.dump;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The dumps among the lines of one text: where each begins and ends, and when it was taken. */
final class TextDumps {
  private static final Pattern LOCAL_TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d");
  private static final int LOCAL_TIME_LENGTH = 19;

  /**
   * The last words of the three lines with which Thread.dump_to_file begins: pid, time and version.
   */
  private static final Pattern OPENING =
      Pattern.compile("(\\d+) (\\d{4}-[\\d-]+T[\\d:.]+Z) \\d\\d[\\w.+-]*");

  private static final Pattern MOUNTED =
      Pattern.compile("Mounted virtual thread (?:\".*\" )?#(\\d{1,18})");
  private static final Pattern IN_DEADLOCK = Pattern.compile("(which is held by )?\"(.*)\":?\\s*$");

  private final DumpReader reader;
  private final String source;
  private @Nullable Dump dump;
  private @Nullable ThreadLines thread;
  private boolean hasBegun;
  private boolean hasEnded;
  private @Nullable String localTime;
  private String lastWords = "";
  private boolean inDeadlockReport;
  private String deadlocked = "";

  TextDumps(DumpReader reader, String source) {
    this.reader = reader;
    this.source = source;
  }

  void read(String line) {
    if (thread != null && thread.read(line)) {
      return;
    }
    ThreadHeader header = ThreadHeader.in(line);
    if (header != null) {
      begin(header);
    } else if (line.contains("Full thread dump ")) {
      String time = localTime;
      Dump begun = begin(true);
      if (time != null) {
        begun.setTime(Dump.Clock.LOCAL, time);
      }
    } else if (line.contains("JNI global ref")) {
      endThreads();
    } else if (line.contains("Java-level deadlock:")
        || line.contains("Java stack information for")) {
      endThreads();
      inDeadlockReport = line.contains("deadlock:");
    } else if (inDeadlockReport && line.contains("\"")) {
      readDeadlock(IN_DEADLOCK.matcher(line));
    } else if (line.contains("Mounted virtual thread ")) {
      beginMounted(MOUNTED.matcher(line));
    } else {
      readTime(line.trim());
    }
  }

  private void readTime(String line) {
    if (line.isEmpty() || !Character.isLetterOrDigit(line.charAt(line.length() - 1))) {
      return;
    }
    String end = line.substring(Math.max(0, line.length() - LOCAL_TIME_LENGTH));
    localTime = LOCAL_TIME.matcher(end).matches() ? end : localTime;
    String three = lastWords + " " + line.substring(line.lastIndexOf(' ') + 1);
    lastWords = three.substring(three.lastIndexOf(' ', lastWords.length() - 1) + 1);
    Matcher opening = OPENING.matcher(three);
    if (opening.matches()) {
      Dump begun = begin(true);
      begun.identity.put("pid", opening.group(1));
      begun.setTime(Dump.Clock.UTC, opening.group(2));
    }
  }

  private Dump begin(boolean withOpening) {
    end();
    dump = new Dump(source);
    hasBegun = withOpening;
    hasEnded = false;
    inDeadlockReport = false;
    localTime = null;
    return dump;
  }

  private void begin(ThreadHeader header) {
    DumpedThread begun = header.thread;
    boolean isOfVm = begun.id < 0;
    boolean repeats =
        dump != null
            && (dump.threads.containsKey(begun.id)
                || (thread != null && thread.header.thread.id == begun.id));
    Dump into = dump == null || repeats || (hasEnded && !isOfVm) ? begin(false) : dump;
    if (isOfVm) {
      // They follow the last Java thread.
      endThreads();
      into.cpuNanosOfVm.put(begun.name, begun.cpuNanos);
      return;
    }
    endThread();
    thread = new ThreadLines(header, begun, reader.stacks);
    into.listsVirtualThreads |= header.format == ThreadHeader.Format.DUMP_TO_FILE;
    // It is as old as the JVM.
    if (begun.name.equals("Reference Handler") && header.format == ThreadHeader.Format.HOTSPOT) {
      into.identity.put("address", header.address);
      if (header.elapsedMillis() >= 0) {
        into.millis.put(Dump.Clock.UPTIME, header.elapsedMillis());
      }
    }
  }

  /** From JDK 24 the frames of a carrier are followed by those of the thread that it carries. */
  private void beginMounted(Matcher line) {
    ThreadLines carrier = thread;
    if (carrier != null && line.find()) {
      endThread();
      DumpedThread mounted = new DumpedThread(Long.parseLong(line.group(1)), "");
      mounted.virtual = true;
      thread = new ThreadLines(carrier.header, mounted, reader.stacks);
    }
  }

  /**
   * Without -l, only the JVM's own report of a deadlock tells who holds a ReentrantLock. It goes by
   * names.
   */
  private void readDeadlock(Matcher line) {
    if (dump == null || !line.find()) {
      return;
    }
    if (line.group(1) == null) {
      deadlocked = line.group(2);
      return;
    }
    List<DumpedThread> waiters = parkedOrBlocked(dump, deadlocked);
    List<DumpedThread> owners = parkedOrBlocked(dump, line.group(2));
    if (waiters.size() == 1 && owners.size() == 1) {
      waiters.get(0).ownerId = owners.get(0).id;
    }
  }

  private static List<DumpedThread> parkedOrBlocked(Dump dump, String name) {
    return dump.threads.values().stream()
        .filter(each -> each.awaited != null && each.name.equals(name))
        .collect(toList());
  }

  private void endThreads() {
    endThread();
    hasEnded = true;
  }

  private void endThread() {
    if (dump != null && thread != null) {
      dump.listsOwnedLocks |= thread.listsOwnedLocks;
      reader.add(dump, thread.end());
    }
    thread = null;
  }

  /** A stack that breaks off is left out, since its missing frames say what the thread is about. */
  void end() {
    if (thread != null && thread.seemsWhole()) {
      hasEnded =
          thread.header.format != ThreadHeader.Format.HOTSPOT && !thread.isFollowedByPartOfHeader;
      endThread();
    }
    if (dump != null) {
      dump.isWhole = hasBegun && hasEnded;
      reader.end(dump);
    }
    dump = null;
    thread = null;
  }
}
