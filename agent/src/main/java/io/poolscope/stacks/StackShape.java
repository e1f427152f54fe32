package io.poolscope.stacks;

import io.poolscope.jvm.Frames;
import io.poolscope.model.Activity;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.Cause;
import io.poolscope.model.Occupation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells a thread that waits for work from one that waits in the middle of some, in a framework that
 * no table lists. A thread's own frames begin with its loop and end with the wrappers of its wait.
 * What lies between is its work.
 */
final class StackShape {
  private static final Pattern ENTRY =
      Pattern.compile("run|call|main|apply\\W?.*|invoke|.*(lambda|anonfun)\\$.*");
  private static final Pattern LOOP =
      Pattern.compile(
          "(do|execute|inner)Run|doWork|work|run(Worker|Once|Internal|0)|.*[lL]oop.*|serve|listen|start|access\\$\\d+"
              + "|(handle|serve|process)(Connection|Client|Socket|Session)|(handle|process|consume|dispatch)[A-Z].*[^su]s");
  private static final Pattern WAIT =
      Pattern.compile(
          "(?i)(do|try|safe|timed|blocking)?(read|rec(eive|v)|fill|unmarshal|decode|parse|next|getNext|poll|take|dequeue|a?wait"
              + "|park|sleep|pause|idle|select|accept|peek|join|until|backoff|delay|acquire).*|.*(wait|sleep)|get");

  /** A loop that calls one of these waits for work, however the library does that. */
  private static final Pattern ASKS_FOR_WORK =
      Pattern.compile(
          "(receive|poll|take|b[lr]pop|p?subscribe|await|select|accept|read|next)(Message|Event|Task|Command|Line|Frame|Record|Request|Once|Next)?s?");

  private static final Pattern TAKES = Pattern.compile("take|poll|dequeue");

  /** What a framework calls for one message, request or job. */
  private static final Pattern CALLBACK =
      Pattern.compile(
          "on[A-Z].*|invokeSuspend|service|do(Get|Post|Put|Delete)|finalize|handleDelivery");

  private static final Pattern HANDLER =
      Pattern.compile("(handle|process|consume|deliver|dispatch|execute|invoke).*");

  /** Waits of the JDK that no thread is in for want of work. */
  private static final Pattern OUTPUT =
      Pattern.compile("(socket|impl)?([wW]rite|[cC]onnect).*|force|sync|put|putLast");

  /** Those outside the JDK, outermost first. */
  private final List<String> frames = new ArrayList<>();

  private final List<String> methods = new ArrayList<>();
  private final Activity activity;
  private boolean inTimerTask;
  private boolean inJdkTask;
  private boolean selects;
  private boolean writes;

  /** The work is the frames from the first index up to the second. */
  private int workFrom;

  private int workTo;

  StackShape(Activity activity) {
    this.activity = activity;
    for (int i = activity.stack.size() - 1; i >= 0; i--) {
      add(activity.stack.get(i));
    }
    while (workFrom < methods.size() && (is(ENTRY, workFrom) || is(LOOP, workFrom))) {
      workFrom++;
    }
    workTo = methods.size();
    while (workTo > workFrom && is(WAIT, workTo - 1)) {
      workTo--;
      skipInnerWorkingsOfWait();
    }
  }

  /** A reader's class can have helpers with any name between its read and its fill. */
  private void skipInnerWorkingsOfWait() {
    String reader = classOf(workTo);
    int first = workTo;
    while (first > workFrom && classOf(first - 1).equals(reader)) {
      first--;
    }
    if (first > 0 && !classOf(first - 1).equals(reader) && is(WAIT, first)) {
      workTo = first;
    }
  }

  private String classOf(int index) {
    String qualified = qualifiedMethod(frames.get(index));
    return qualified.substring(0, qualified.lastIndexOf('.'));
  }

  private void add(String frame) {
    String qualified = qualifiedMethod(frame);
    String method = qualified.substring(qualified.lastIndexOf('.') + 1);
    if (Frames.isJdk(frame)) {
      inTimerTask |= frame.startsWith("java.util.TimerThread.");
      inJdkTask |=
          method.equals("doExec")
              || qualified.endsWith("SubtaskImpl.run")
              || (!frames.isEmpty() && qualified.endsWith(".FutureTask.run"));
      selects |= qualified.endsWith(".SelectorImpl.select");
      writes |= OUTPUT.matcher(method).matches();
    } else if (!frame.contains("$$Lambda")) {
      frames.add(frame);
      methods.add(method);
      selects = false;
      writes = false;
    }
  }

  private static String qualifiedMethod(String frame) {
    return frame.substring(0, frame.lastIndexOf('('));
  }

  /** The known waits are those for work in which threads of this group were seen. */
  Occupation occupation(@Nullable AwaitedThread holder, Collection<StackShape> knownWaits) {
    if (activity.cause == Cause.CPU || (writes && !frames.isEmpty())) {
      return Occupation.WORKING;
    }
    if (frames.isEmpty() || (activity.has(Activity.Mark.OWN_LOOP) && !inTimerTask)) {
      return Occupation.IDLE;
    }
    if (activity.cause == Cause.LOCK) {
      return onLock(holder);
    }
    boolean calledBack = inTimerTask || has(CALLBACK, 0, methods.size());
    boolean takesFromOwnQueue =
        workTo < methods.size()
            && is(TAKES, workTo)
            && activity.library == null
            && (activity.cause != Cause.REMOTE_CALL || activity.awaitsResult());
    if (activity.awaitsWork || selects || takesFromOwnQueue) {
      return calledBack && !isMain() && !methods.contains("invokeSuspend")
          ? Occupation.DOUBTFUL
          : Occupation.IDLE;
    }
    boolean rests =
        activity.cause == Cause.SLEEP
            || activity.awaitsResult()
            || activity.cause == Cause.RATE_LIMIT
            || activity.cause == Cause.CHILD_PROCESS
            || activity.cause == Cause.LOGGING
            || activity.cause == Cause.UNKNOWN
            || activity.cause == Cause.DISK;
    if (rests && isMain()) {
      return Occupation.IDLE;
    }
    if (calledBack) {
      return Occupation.WORKING;
    }
    if (workFrom < methods.size() && is(ASKS_FOR_WORK, workFrom) && !isDispatched()) {
      return Occupation.IDLE;
    }
    boolean leftLoop = knownWaits.stream().anyMatch(this::leavesLoopOf);
    return rests ? atRest(leftLoop) : inCall(leftLoop);
  }

  /** Idle workers may wait on a semaphore, or in line behind the one that waits for work. */
  private Occupation onLock(@Nullable AwaitedThread holder) {
    boolean behindIdle = holder != null && holder.activity != null && holder.activity.awaitsWork;
    boolean onSemaphore =
        activity.stack.stream()
            .anyMatch(frame -> frame.startsWith("java.util.concurrent.Semaphore."));
    return !hasWork() && (behindIdle || onSemaphore) ? Occupation.IDLE : Occupation.WORKING;
  }

  /** A sleep, a latch, a condition or a pipe: just what a loop does between two rounds. */
  private Occupation atRest(boolean leftLoop) {
    if (leftLoop && (hasWork() || isNested())) {
      return Occupation.WORKING;
    }
    boolean inTask = isDispatched() || hasHandler();
    if (activity.awaitsResult() && hasHandler()) {
      return Occupation.WORKING;
    }
    boolean mayBeInTask =
        isNested()
            && (activity.cause == Cause.SLEEP
                || activity.cause == Cause.RATE_LIMIT
                || activity.awaitsResult())
            && !isParked();
    return inTask || mayBeInTask ? Occupation.DOUBTFUL : Occupation.IDLE;
  }

  /** A bare socket may be a connection that waits for its next request. */
  private Occupation inCall(boolean leftLoop) {
    String library = activity.library;
    boolean byJdkClient = "HttpURLConnection".equals(library) || "JDK HttpClient".equals(library);
    if (leftLoop || byJdkClient || isDispatched() || hasHandler()) {
      return Occupation.WORKING;
    }
    if (!hasWork()) {
      return Occupation.IDLE;
    }
    return library != null || isNested() ? Occupation.WORKING : Occupation.DOUBTFUL;
  }

  /** Whether other stacks can be told from this one by where they leave its loop. */
  boolean isWaitForWork() {
    return activity.awaitsWork && !frames.isEmpty() && !hasWork();
  }

  boolean hasSameFrames(StackShape other) {
    return frames.equals(other.frames);
  }

  /** Both are in one loop, which has gone on from its wait to another line. */
  private boolean leavesLoopOf(StackShape wait) {
    for (int i = 0; i < Math.min(frames.size(), wait.frames.size()); i++) {
      if (!frames.get(i).equals(wait.frames.get(i))) {
        return qualifiedMethod(frames.get(i)).equals(qualifiedMethod(wait.frames.get(i)));
      }
    }
    return false;
  }

  private boolean hasWork() {
    return workTo > workFrom;
  }

  /** Main waits for the end of the program from deep inside a framework's start. */
  private boolean isMain() {
    return methods.get(0).equals("main");
  }

  /** A timed park of the loop's own, as against Thread.sleep, which no pool waits for work in. */
  private boolean isParked() {
    return activity.cause == Cause.SLEEP && activity.stack.get(0).contains(".park(");
  }

  /** Something that is no loop has run a task. */
  private boolean isDispatched() {
    return inJdkTask || has(ENTRY, workFrom, workTo);
  }

  /**
   * A run method has called a lambda or, with work above it, another run. That is a task, or only a
   * wrapper.
   */
  private boolean isNested() {
    return workFrom > 1
        && is(ENTRY, workFrom - 1)
        && (hasWork() || methods.get(workFrom - 1).contains("$"));
  }

  /** A handler that waits by itself is a loop, such as processEvents. */
  private boolean hasHandler() {
    return has(HANDLER, workFrom, workTo - 1);
  }

  private boolean has(Pattern names, int from, int to) {
    for (int i = from; i < to; i++) {
      if (is(names, i)) {
        return true;
      }
    }
    return false;
  }

  private boolean is(Pattern names, int index) {
    return names.matcher(methods.get(index)).matches();
  }
}
