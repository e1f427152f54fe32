package io.poolscope.dump.census;

import io.poolscope.dump.DumpedThread;
import io.poolscope.model.Activity;
import io.poolscope.model.Activity.Mark;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.Cause;
import io.poolscope.model.FrameText;
import io.poolscope.model.Occupation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thread in one dump, with what is made of its stack and of the dump before. */
final class Sighting {
  /** A thread that is blocked on a monitor wakes now and then to look at it. */
  private static final long LOCK_RECHECK_NANOS_A_SECOND = 300_000;

  final DumpedThread thread;
  final Thread.State state;
  final long millis;
  final Role role;
  final Activity activity;
  final boolean isNew;

  /** How many of the dumps before it was not seen to have gone on from. */
  final int unmovedDumps;

  /** The dump before proves that it has not. */
  final boolean isStill;

  final long stillMillis;

  Occupation occupation = Occupation.IDLE;
  @Nullable AwaitedThread holder;

  Sighting(
      DumpedThread thread,
      Thread.State state,
      long millis,
      Role role,
      Activity activity,
      @Nullable Sighting before,
      boolean cpuIsExact) {
    this.thread = thread;
    this.state = state;
    this.millis = millis;
    this.role = role;
    this.activity = activity;
    isNew = before == null;
    boolean isSameStack =
        before != null && before.state == state && Arrays.equals(before.thread.stack, thread.stack);
    Boolean hasRun = before == null ? null : hasRunSince(before, cpuIsExact);
    isStill = isSameStack && Boolean.FALSE.equals(hasRun);
    unmovedDumps =
        before != null && ((isSameStack && !Boolean.TRUE.equals(hasRun)) || spinsAsIn(before))
            ? before.unmovedDumps + 1
            : 0;
    stillMillis = before != null && isStill ? before.stillMillis + millis - before.millis : 0;
  }

  /** Null where the dumps do not tell. */
  private @Nullable Boolean hasRunSince(Sighting before, boolean cpuIsExact) {
    DumpedThread then = before.thread;
    if (cpuIsExact && then.cpuNanos >= 0 && thread.cpuNanos >= 0) {
      long seconds = 1 + (millis - before.millis) / 1000;
      boolean mayOnlyWake = state == Thread.State.BLOCKED || waitsInInitializer();
      return thread.cpuNanos - then.cpuNanos
          > (mayOnlyWake ? seconds * LOCK_RECHECK_NANOS_A_SECOND : 0);
    }
    if (then.waits >= 0
        && thread.waits >= 0
        && (state != Thread.State.RUNNABLE || thread.waits != then.waits)) {
      return thread.waits != then.waits;
    }
    // A future or a latch is waited for once. Another address may be the same one, moved by the
    // collector.
    boolean awaitsTheSame =
        activity.awaitsResult()
            && !activity.has(Mark.AWAITS_ROOM)
            && thread.awaited != null
            && thread.awaited.equals(then.awaited);
    return awaitsTheSame ? Boolean.FALSE : null;
  }

  /** That runs once, so a wake that leaves the stack as it was is no progress. */
  private boolean waitsInInitializer() {
    return state == Thread.State.WAITING
        && Arrays.stream(thread.stack).anyMatch(frame -> frame.getMethodName().equals("<clinit>"));
  }

  private boolean spinsAsIn(Sighting before) {
    return activity.cause == Cause.CPU
        && before.activity.cause == Cause.CPU
        && FrameText.method(String.valueOf(activity.frame))
            .equals(FrameText.method(String.valueOf(before.activity.frame)));
  }

  /**
   * The format gives no state, and it is in Java code: it computes, or waits for a monitor or a
   * class.
   */
  boolean mayBeBlocked() {
    return thread.state == null
        && state == Thread.State.RUNNABLE
        && thread.stack.length > 0
        && !thread.stack[0].isNativeMethod();
  }

  /** A virtual thread may have no name, and then goes by its id. */
  String name() {
    return thread.name.isEmpty() ? "#" + thread.id : thread.name;
  }
}
