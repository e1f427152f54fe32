package io.poolscope.model;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one stack says that its thread is doing. */
public final class Activity {
  /** What a stack shows beyond its cause. */
  public enum Mark {
    /** The wait has a limit. */
    TIMEOUT,
    /** A loop of the JDK's or a library's, which waits for as long as it has to. */
    OWN_LOOP,
    /** It waits for a future that anything may complete. */
    AWAITS_FUTURE,
    /** It waits for room in a full queue. */
    AWAITS_ROOM,
    /** It waits for a semaphore, or a lock across processes, which does not tell who has it. */
    NO_OWNER,
    IN_TRANSACTION,
    /** The cause or the awaited pool follows from what other threads do. */
    INFERRED
  }

  /** Stands for the library in which a virtual thread is that could run. */
  public static final String CARRIERS = "carriers";

  public static final Activity WAITS_FOR_CARRIER =
      new Activity(Cause.CPU, CARRIERS, null, false, Collections.emptyList());

  /** Of a thread that has no task, and whose stack is of no interest. */
  public static final Activity BETWEEN_TASKS =
      new Activity(Cause.UNKNOWN, null, null, true, Collections.emptyList());

  public final Cause cause;

  /** The known library that it is in. */
  public final @Nullable String library;

  /** The topmost frame of the application. */
  public final @Nullable String frame;

  /** It waits for something to do, as an accept, select or consumer loop does for life. */
  public final boolean awaitsWork;

  /** Top first. */
  public final List<String> stack;

  public final CallPath path;

  /** The host and port of the socket that it waits on. */
  public final @Nullable String peer;

  /** The pool that has the task that it waits for. */
  public final @Nullable String awaitedPool;

  private final Set<Mark> marks;

  public Activity(
      Cause cause,
      @Nullable String library,
      @Nullable String frame,
      boolean awaitsWork,
      List<String> stack) {
    this(cause, library, frame, awaitsWork, stack, CallPath.NONE, Collections.emptySet());
  }

  public Activity(
      Cause cause,
      @Nullable String library,
      @Nullable String frame,
      boolean awaitsWork,
      List<String> stack,
      CallPath path,
      Set<Mark> marks) {
    this(
        cause,
        library,
        frame,
        awaitsWork,
        Collections.unmodifiableList(stack),
        path,
        marks,
        null,
        null);
  }

  private Activity(
      Cause cause,
      @Nullable String library,
      @Nullable String frame,
      boolean awaitsWork,
      List<String> stack,
      CallPath path,
      Set<Mark> marks,
      @Nullable String peer,
      @Nullable String awaitedPool) {
    this.cause = cause;
    this.library = library;
    this.frame = frame;
    this.awaitsWork = awaitsWork;
    this.stack = stack;
    this.path = path;
    this.marks = marks;
    this.peer = peer;
    this.awaitedPool = awaitedPool;
  }

  public boolean has(Mark mark) {
    return marks.contains(mark);
  }

  /** For a future or a latch, whatever completes it. */
  public boolean awaitsResult() {
    return cause == Cause.SUBTASK || has(Mark.AWAITS_FUTURE);
  }

  /** Whether the wait may lead on to other threads. */
  public boolean mayAwaitThreads() {
    return cause.isSharedResource()
        || awaitsResult()
        || has(Mark.AWAITS_ROOM)
        || path.streamAt != null;
  }

  /** A housekeeping loop between two rounds, or a reader of a pipe, looks just like this. */
  public boolean looksLikeRest() {
    return cause == Cause.SLEEP
        || cause == Cause.DISK
        || cause == Cause.CHILD_PROCESS
        || cause == Cause.RATE_LIMIT
        || (cause == Cause.UNKNOWN && !awaitsResult());
  }

  /**
   * A reader of a child's output rests between lines, but nothing else is done while its end is
   * awaited.
   */
  public boolean awaitsEndOfChild() {
    return cause == Cause.CHILD_PROCESS
        && stack.stream().anyMatch(frame -> frame.contains(".waitFor("));
  }

  public Activity withoutStack() {
    return new Activity(
        cause, library, frame, awaitsWork, Collections.emptyList(), path, marks, peer, awaitedPool);
  }

  public Activity withPeer(@Nullable String address) {
    return new Activity(
        cause, library, frame, awaitsWork, stack, path, marks, address, awaitedPool);
  }

  /** The same wait, once it is known what is to end it. */
  public Activity awaiting(Cause what, @Nullable String pool, boolean inferred) {
    Set<Mark> all = inferred ? EnumSet.of(Mark.INFERRED) : EnumSet.noneOf(Mark.class);
    all.addAll(marks);
    return new Activity(what, library, frame, awaitsWork, stack, path, all, peer, pool);
  }

  /** The same thread, as one that waits for the other parts of its parallel stream. */
  public Activity inStream() {
    return new Activity(
        Cause.SUBTASK, null, path.streamAt, false, stack, path, Collections.emptySet(), null, null);
  }

  /** Equal for threads that wait for the same at one line. */
  public List<Object> place() {
    return Arrays.asList(cause, library, frame);
  }

  /** Equal only if they also came the same way, and wait on the same peer or pool. */
  public List<Object> exactPlace() {
    return Arrays.asList(cause, library, frame, path.entry, path.streamAt, peer, awaitedPool);
  }

  public boolean waitsForCarrier() {
    return CARRIERS.equals(library);
  }
}
