package io.poolscope.stacks;

import io.poolscope.model.Activity;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.Deadlock;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads deadlocks from the stacks of one round. */
final class LiveDeadlockReader extends DeadlockReader {
  /** The native methods that wait for a class in the JVM itself. */
  private static final Pattern INITIALIZES =
      Pattern.compile("forName0|ensureClassInitialized0?|newInstance0|allocateInstance|invoke0");

  private final StackDumps dumps;
  private final CensusRound round;

  LiveDeadlockReader(StackDumps dumps, CensusRound round) {
    this.dumps = dumps;
    this.round = round;
  }

  /** For a thread that uses no CPU. */
  boolean awaitsClass(long id) {
    ThreadDump dump = dumps.of(id);
    return dump != null
        && dump.state == Thread.State.RUNNABLE
        && dump.stack.length > 0
        && (!dump.stack[0].isNativeMethod()
            || INITIALIZES.matcher(dump.stack[0].getMethodName()).matches());
  }

  @Override
  protected @Nullable ThreadDump dumpOf(long id) {
    return dumps.of(id);
  }

  @Override
  protected Deadlock.@Nullable Member member(long id, @Nullable String initializer) {
    ThreadDump dump = dumps.of(id);
    TrackedThread thread = round.threads.get(id);
    if (dump == null || thread == null || thread.live == null) {
      return null;
    }
    Activity activity = dumps.activity(dump, 0.0);
    return new Deadlock.Member(
        id,
        thread.live.getName(),
        round.rowOf(thread),
        activity,
        AwaitedThread.ifHolder(dumps.holder(id, dump, activity)),
        initializer,
        awaitsClass(id));
  }
}
