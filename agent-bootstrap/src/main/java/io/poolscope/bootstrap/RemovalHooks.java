package io.poolscope.bootstrap;

import org.jspecify.annotations.Nullable;

/** A task leaves its queue unrun. */
public class RemovalHooks {
  private static volatile RemovalHooks receiver = new RemovalHooks();

  /** A plain instance switches these hooks off and lets go of the agent. */
  public static void listen(RemovalHooks next) {
    receiver = next;
  }

  static RemovalHooks receiver() {
    return receiver;
  }

  public void removed(boolean found, Object pool, @Nullable Object task) {}

  /** A submission that raced with a shutdown is about to be removed and then rejected. */
  public @Nullable Object withdrawing(Object pool, Object task) {
    return null;
  }

  public void withdrawn(boolean found, @Nullable Object token) {}

  /** The collection of tasks is all that the queue held. */
  public void drained(Object tasks, Object pool) {}

  /** Discard-oldest took the head of the queue. */
  public void evicted(@Nullable Object task, Object pool) {}
}
