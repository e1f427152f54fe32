package io.poolscope.dump.census;

import io.poolscope.model.Activity;
import io.poolscope.model.Activity.Mark;
import io.poolscope.model.Cause;
import io.poolscope.model.FrameText;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;

/** Guesses what is to complete a future that points to no task, as far as one dump tells. */
final class DumpedFutures {
  private final boolean hasClientThreads;
  private final Set<String> methodsAtWork = new HashSet<>();
  private final IdentityHashMap<Activity, Activity> settled = new IdentityHashMap<>();

  DumpedFutures(Collection<Activity> all, boolean hasEventLoops) {
    hasClientThreads =
        hasEventLoops
            || all.stream()
                .flatMap(each -> each.stack.stream())
                .anyMatch(frame -> frame.startsWith("jdk.internal.net.http."));
    for (Activity each : all) {
      if (!each.has(Mark.AWAITS_FUTURE)) {
        each.path.frames.forEach(frame -> methodsAtWork.add(FrameText.sourceMethod(frame)));
      }
    }
  }

  /**
   * With no client in the JVM it stays a wait for a task, which may be in a queue that no dump
   * shows.
   */
  Activity settle(Activity waiter) {
    boolean mayAwaitTask =
        !hasClientThreads
            || !waiter.has(Mark.AWAITS_FUTURE)
            || (waiter.frame != null
                && methodsAtWork.contains(FrameText.sourceMethod(waiter.frame)));
    return mayAwaitTask
        ? waiter
        : settled.computeIfAbsent(waiter, same -> same.awaiting(Cause.REMOTE_CALL, null, true));
  }
}
