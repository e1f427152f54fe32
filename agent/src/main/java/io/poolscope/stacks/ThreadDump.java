package io.poolscope.stacks;

import io.poolscope.jvm.Threads;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thread as the JVM reported it. It can pin classes, so it never outlives a tick. */
final class ThreadDump {
  /** Deep enough to pass TLS, a driver and an ORM, and reach the application. */
  static final int MAX_FRAMES = 128;

  final Thread.State state;
  final StackTraceElement[] stack;
  final @Nullable String lock;
  final long ownerId;
  final @Nullable String owner;

  ThreadDump(
      Thread.State state,
      StackTraceElement[] stack,
      @Nullable String lock,
      long ownerId,
      @Nullable String owner) {
    this.state = state;
    this.stack = stack;
    this.lock = lock;
    this.ownerId = ownerId;
    this.owner = owner;
  }

  static ThreadDump of(Thread thread) {
    StackTraceElement[] stack = Threads.stackOf(thread);
    return new ThreadDump(
        Threads.stateOf(thread),
        Arrays.copyOf(stack, Math.min(MAX_FRAMES, stack.length)),
        null,
        -1,
        null);
  }
}
