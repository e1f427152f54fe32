package io.poolscope.runtime;

import io.poolscope.model.Snapshot;
import java.util.Collections;
import java.util.List;

/**
 * One part of the agent that {@link Wiring} runs. Its constructor must do no work, as a JVM that
 * ends early runs it in its shutdown hook. No two of start, tick, finish and close run at once, and
 * what one throws is logged and shown in "degraded". Work that can block belongs on a thread from
 * {@link AgentThreads}.
 */
interface Feature extends AutoCloseable {
  /** What it does, to begin a sentence with. */
  String name();

  /** Not called if the JVM exits first. */
  default void start() throws Exception {}

  /** About once a second after the start, when the findings have taken the snapshot in. */
  default void tick(Snapshot snapshot) throws Exception {}

  /** Sentences on what does not work, and why. Called on any thread, at any time. */
  default List<String> degraded() {
    return Collections.emptyList();
  }

  /** At exit or detach, started or not, while every other feature is still open. */
  default void finish(Snapshot last) throws Exception {}

  /** Frees what start took. Features close in reverse order, and before the hooks are removed. */
  @Override
  default void close() throws Exception {}
}
