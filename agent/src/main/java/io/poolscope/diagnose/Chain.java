package io.poolscope.diagnose;

import io.poolscope.model.Activity;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.BusyThreads;
import io.poolscope.model.ChainLink;
import io.poolscope.model.EntryShare;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Who waits for whom, from some threads to the root. */
final class Chain {
  /** Why the threads of the step before wait for those of this one. */
  enum Relation {
    START,
    HOLDS_LOCK,
    RUNS_TASK,
    CONSUMES_QUEUE,
    POOL_OF_TASK,
    COMMON_POOL,
    HOLDS_CONNECTIONS,
    IS_FURTHER_ON
  }

  /** What the last step waits for is held by no thread that could give it back. */
  enum Leak {
    IDLE_HOLDER,
    DEAD_HOLDER,
    UNUSED_CONNECTIONS,
    NO_HOLDER;

    String id() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  static final class Step {
    final Relation relation;

    /** Null for a single thread. */
    final @Nullable String row;

    /** The thread, for the relations that have just one. */
    final @Nullable AwaitedThread thread;

    final BusyThreads busy;
    final boolean inferred;

    Step(
        Relation relation,
        @Nullable String row,
        @Nullable AwaitedThread thread,
        BusyThreads busy,
        boolean inferred) {
      this.relation = relation;
      this.row = row;
      this.thread = thread;
      this.busy = busy;
      this.inferred = inferred;
    }

    int threads() {
      return (int) Math.max(1, Math.round(busy.threads));
    }
  }

  /** Never empty. */
  final List<Step> steps;

  final @Nullable Leak leak;

  /** With a leak of connections: busy threads that might hold them after all. */
  final @Nullable BusyThreads bystanders;

  /** Of the threads at its start. */
  final List<EntryShare> entries;

  Chain(
      List<Step> steps,
      @Nullable Leak leak,
      @Nullable BusyThreads bystanders,
      List<EntryShare> entries) {
    this.steps = steps;
    this.leak = leak;
    this.bystanders = bystanders;
    this.entries = entries;
  }

  Activity start() {
    return steps.get(0).busy.activity;
  }

  Step root() {
    return steps.get(steps.size() - 1);
  }

  /** Whether it says more than its start does. */
  boolean leadsOn() {
    return steps.size() > 1 || leak != null;
  }

  /** The holder of the lock that its start waits for. */
  @Nullable AwaitedThread holder() {
    return AwaitedThread.ifHolder(steps.get(0).busy.holder);
  }

  List<ChainLink> links() {
    return steps.stream()
        .map(step -> new ChainLink(step.threads(), step.busy.activity, step.inferred))
        .collect(Collectors.toList());
  }
}
