package io.poolscope.model;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where one pool's workers spend their time, from their recent stacks. */
public final class Profile {
  public static final Profile EMPTY =
      new Profile(
          0,
          Collections.emptyList(),
          Collections.emptyList(),
          Collections.emptyMap(),
          Collections.emptyMap(),
          null,
          null);

  /** The stacks behind the shares. */
  public final long samples;

  /** Largest first. */
  public final List<TimeShare> time;

  public final List<StackShare> stacks;

  public final Map<String, List<TimeShare>> timeByTask;

  /** By thread id. */
  public final Map<Long, WorkerSample> workers;

  /** Of the lock that most workers waited for lately. */
  public final @Nullable AwaitedThread holder;

  /** The pool whose tasks most workers waited for lately. */
  public final @Nullable String awaitedPool;

  public Profile(
      long samples,
      List<TimeShare> time,
      List<StackShare> stacks,
      Map<String, List<TimeShare>> timeByTask,
      Map<Long, WorkerSample> workers,
      @Nullable AwaitedThread holder,
      @Nullable String awaitedPool) {
    this.samples = samples;
    this.stacks = Collections.unmodifiableList(stacks);
    this.time = Collections.unmodifiableList(time);
    this.timeByTask = Collections.unmodifiableMap(timeByTask);
    this.workers = Collections.unmodifiableMap(workers);
    this.holder = holder;
    this.awaitedPool = awaitedPool;
  }

  public double share(Cause cause) {
    return time.stream().filter(part -> part.cause == cause).mapToDouble(part -> part.share).sum();
  }

  /** Its task is a loop, which was last seen to wait for work. */
  public boolean awaitsWork(WorkerSnapshot worker) {
    WorkerSample sample = workers.get(worker.threadId);
    return worker.busy && sample != null && sample.run == worker.run && sample.activity.awaitsWork;
  }
}
