package io.poolscope.bootstrap;

import org.jspecify.annotations.Nullable;

/** A worker, or a run of a task, starts or ends. */
public class RunHooks {
  private static volatile RunHooks receiver = new RunHooks();

  /** A plain instance switches these hooks off and lets go of the agent. */
  public static void listen(RunHooks next) {
    receiver = next;
  }

  static RunHooks receiver() {
    return receiver;
  }

  public void workerStarted(Object pool, @Nullable Object firstTask) {}

  /** The worker has its next task from the queue. */
  public void started(@Nullable Object task, Object pool) {}

  /** Stands in for {@link #started} in a worker that parked before the attach. */
  public void startedInOldWorker(Object pool, @Nullable Object task) {}

  /** The exception has left the task, and goes on to the thread's handler. */
  public void threw(@UnlessNull Throwable thrown) {}

  /** The running task has failed, and a handler or a log gets the exception. */
  public void caught(@Nullable Object thrown) {}

  /** The worker asks for its next task, so its last has ended. */
  public void idle(Object pool) {}

  /** Ends the run for which {@link KindHooks#started} returned the token. */
  public void ended(@UnlessNull Object token) {}

  /** Ends a run that began before the attach, and so has no token. */
  public void betweenTasks() {}

  public void workerEnded() {}

  /** The exception is about to end this thread, whether it is a worker or not. */
  public void died(@UnlessNull Throwable thrown) {}
}
