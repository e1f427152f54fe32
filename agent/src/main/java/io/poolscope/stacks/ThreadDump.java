package io.poolscope.stacks;

import io.poolscope.jvm.Peers;
import io.poolscope.jvm.Threads;
import io.poolscope.model.Activity;
import io.poolscope.model.Cause;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One thread as the JVM reported it. It can pin classes, so it never outlives a tick. */
public final class ThreadDump {
  /** Deep enough to pass TLS, a driver, an ORM and proxies, and reach the controller. */
  static final int MAX_FRAMES = 256;

  final Thread.State state;
  final StackTraceElement[] stack;
  final @Nullable String lock;
  final long ownerId;
  final @Nullable String owner;

  /** Asked just after the stack. */
  final @Nullable String peer;

  /** It reads a child process's output, or writes its input. */
  private boolean isOnChildPipe;

  public ThreadDump(
      long id,
      Thread.State state,
      StackTraceElement[] stack,
      @Nullable String lock,
      long ownerId,
      @Nullable String owner) {
    this.peer = Peers.of(id, stack);
    this.state = state;
    this.stack = stack;
    this.lock = lock;
    this.ownerId = ownerId;
    this.owner = owner;
  }

  public Activity read(StackReader reader, @Nullable Double cpuShare) {
    Activity activity = reader.read(state, stack, cpuShare).withPeer(peer);
    return isOnChildPipe && activity.cause == Cause.DISK
        ? activity.awaiting(Cause.CHILD_PROCESS, null, false)
        : activity;
  }

  /** Takes the classes of the monitors that it holds. Such a stream is its own. */
  public void findChildPipe(Stream<String> monitors) {
    isOnChildPipe = monitors.anyMatch(monitor -> monitor.contains("$ProcessPipe"));
  }

  /** A child's pipes are buffered streams of files, as far as a stack shows. */
  boolean mayBeOnChildPipe() {
    return stack.length > 3
        && stack[0].getClassName().matches("java\\.io\\.File(In|Out)putStream")
        && stack[2].getClassName().startsWith("java.io.Buffered")
        && Arrays.stream(stack)
            .noneMatch(frame -> frame.getClassName().equals("java.io.PrintStream"));
  }

  static ThreadDump of(Thread thread) {
    StackTraceElement[] stack = Threads.stackOf(thread);
    return new ThreadDump(
        Threads.idOf(thread),
        Threads.stateOf(thread),
        Arrays.copyOf(stack, Math.min(MAX_FRAMES, stack.length)),
        null,
        -1,
        null);
  }
}
