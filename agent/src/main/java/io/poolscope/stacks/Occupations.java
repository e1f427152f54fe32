package io.poolscope.stacks;

import io.poolscope.model.Activity;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.Cause;
import io.poolscope.model.Occupation;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Tells the threads of one group that are at work from the idle ones, and learns its waits for
 * work.
 */
public final class Occupations {
  private static final int MAX_KNOWN_WAITS = 4;

  private final Deque<StackShape> knownWaits = new ArrayDeque<>();

  /** What a thread of the group is about that has this stack. */
  public Occupation of(Activity activity, @Nullable AwaitedThread holder, boolean virtual) {
    StackShape shape = new StackShape(activity);
    Occupation occupation = shape.occupation(holder, knownWaits);
    if (occupation == Occupation.IDLE
        && shape.isWaitForWork()
        && knownWaits.stream().noneMatch(shape::hasSameFrames)) {
      knownWaits.add(shape);
      if (knownWaits.size() > MAX_KNOWN_WAITS) {
        knownWaits.remove();
      }
    }
    // A virtual thread is made for one task, and a semaphore is the usual way to limit those.
    return virtual && occupation == Occupation.IDLE && activity.cause == Cause.LOCK
        ? Occupation.DOUBTFUL
        : occupation;
  }
}
