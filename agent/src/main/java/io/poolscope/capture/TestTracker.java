package io.poolscope.capture;

import io.poolscope.jvm.Threads;
import io.poolscope.jvm.WeakTable;
import io.poolscope.memory.Store;
import io.poolscope.model.PoolOrigin;
import io.poolscope.model.TestTraces;
import io.poolscope.pool.Labels;
import io.poolscope.task.Tasks;
import io.poolscope.task.TestCounts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Knows for which test each thread works: one that it executes, or the one that submitted its task.
 * It is made by the JVM's first test. Each thread writes only its own entries.
 */
public final class TestTracker {
  private static final int THREAD_BYTES = 96;
  private static final int MAX_REJECTING_POOLS = 1000;

  private final NonWorkerRuns nonWorkerRuns;
  private final TestSubmissions submissions = new TestSubmissions();
  private final WeakTable<Execution> executions = new WeakTable<>(1024);
  private final WeakTable<StartedThread> threads = new WeakTable<>(1024, Store.TESTS, THREAD_BYTES);
  private final ConcurrentMap<PoolOrigin, TestCounts> rejections = new ConcurrentHashMap<>();
  private final AtomicLong begun = new AtomicLong();
  private final AtomicInteger running = new AtomicInteger();

  TestTracker(NonWorkerRuns nonWorkerRuns) {
    this.nonWorkerRuns = nonWorkerRuns;
  }

  /** The name is null for work of the framework that is no one test's. Returns a token. */
  public Object begin(@Nullable String name) {
    begun.incrementAndGet();
    Thread thread = Thread.currentThread();
    Execution execution =
        new Execution(
            name == null ? null : new TestRun(name), executions.take(thread), innermostRun());
    executions.add(thread, execution);
    running.addAndGet(execution.isOutermostTest() ? 1 : 0);
    return execution;
  }

  public void end(@Nullable Object token) {
    if (!(token instanceof Execution)) {
      return;
    }
    Execution execution = (Execution) token;
    running.addAndGet(execution.isOutermostTest() ? -1 : 0);
    if (execution.test != null) {
      execution.test.hasEnded = true;
    }
    if (executions.remove(execution) && execution.outer != null) {
      executions.add(Thread.currentThread(), execution.outer);
    }
  }

  /**
   * A thread that is made to run one future is like a task. Any other may be a loop that serves all
   * tests, and is its starter's only for as long as that is the only test.
   */
  public void starting(Thread thread) {
    TestRun test = submitter(thread);
    if (test == null) {
      return;
    }
    Object task = Threads.taskOf(thread);
    boolean runsFuture = task != null && Tasks.hasFuture(task);
    if (runsFuture || (!test.hasEnded && running.get() == 1)) {
      threads.addIfAbsent(
          thread, new StartedThread(thread, new Assignment(test, 0, begun.get()), runsFuture));
    }
  }

  void submitted(Object task) {
    submissions.add(task, submitter(task));
  }

  /** For a task that starts, or leaves unrun. */
  Assignment take(Object task) {
    return new Assignment(submissions.take(task), System.identityHashCode(task), begun.get());
  }

  /** Returns the task's test. */
  @Nullable String rejected(PoolCapture pool, Object task) {
    String test = nameOf(submissions.take(task));
    PoolOrigin origin = pool.naming.origin();
    if (test != null
        && (rejections.size() < MAX_REJECTING_POOLS || rejections.containsKey(origin))) {
      rejections.computeIfAbsent(origin, unused -> new TestCounts()).add(test);
    }
    return test;
  }

  /** The test that is behind what this thread does now. */
  @Nullable String current() {
    Assignment run = innermostRun();
    Execution execution = executions.find(Thread.currentThread());
    return execution != null && (run == null || execution.isInside(run))
        ? nameOf(execution.test)
        : nameOf(run);
  }

  /**
   * A run that outlasts its test into a later one may be a loop that now serves that one. So it
   * passes its test on no more, except to its own next run.
   */
  private @Nullable TestRun submitter(Object task) {
    Assignment run = innermostRun();
    Execution execution = executions.find(Thread.currentThread());
    if (execution != null && (run == null || execution.isInside(run))) {
      return execution.test;
    }
    if (run == null || run.test == null) {
      return null;
    }
    boolean mayServeAnother = run.test.hasEnded && run.testsBegun != begun.get();
    return !mayServeAnother || run.taskHash == System.identityHashCode(task) ? run.test : null;
  }

  private @Nullable Assignment innermostRun() {
    NonWorkerRun run = nonWorkerRuns.current();
    if (run != null) {
      return run.assignment;
    }
    WorkerCapture worker = WorkerTable.current();
    if (worker != null) {
      return worker.isBusy() ? worker.assignment : null;
    }
    StartedThread thread = threads.find(Thread.currentThread());
    return thread != null && (thread.runsFuture || thread.assignment.testsBegun == begun.get())
        ? thread.assignment
        : null;
  }

  static @Nullable String nameOf(@Nullable Assignment run) {
    return run == null ? null : nameOf(run.test);
  }

  private static @Nullable String nameOf(@Nullable TestRun test) {
    return test == null ? null : test.name;
  }

  /** For the collector. */
  TestTraces traces(PoolTable pools, Labels labels, boolean exiting) {
    Map<Long, String> atWork = new HashMap<>();
    Map<String, List<String>> makers = new HashMap<>();
    pools.forEachFollowed(
        pool -> {
          for (WorkerCapture worker : pool.workers.all) {
            String test = worker.isBusy() ? nameOf(worker.assignment) : null;
            if (test != null) {
              atWork.put(worker.threadId, test);
            }
          }
          String maker = pool.madeByTest;
          if (maker != null && !pool.wasShutDown) {
            makers
                .computeIfAbsent(labels.pool(pool.naming.origin()), row -> new ArrayList<>())
                .add(maker);
          }
        });
    Map<String, List<String>> rejected = new HashMap<>();
    rejections.forEach(
        (origin, tests) -> rejected.merge(labels.pool(origin), tests.names(), TestTraces::union));
    return new TestTraces(atWork, makers, rejected, exiting);
  }

  void sweep() {
    submissions.sweep();
    executions.sweep();
    threads.sweep();
  }

  /** For whom one run of a task works. */
  static final class Assignment {
    private final @Nullable TestRun test;
    private final int taskHash;
    private final long testsBegun;

    private Assignment(@Nullable TestRun test, int taskHash, long testsBegun) {
      this.test = test;
      this.taskHash = taskHash;
      this.testsBegun = testsBegun;
    }
  }

  private static final class StartedThread extends WeakTable.Entry {
    final Assignment assignment;
    final boolean runsFuture;

    StartedThread(Thread thread, Assignment assignment, boolean runsFuture) {
      super(thread);
      this.assignment = assignment;
      this.runsFuture = runsFuture;
    }
  }

  /** A thread's time in a test. A thread that waits for a fork-join task can begin another. */
  private static final class Execution extends WeakTable.Entry {
    final @Nullable TestRun test;

    final @Nullable Execution outer;
    private final @Nullable Assignment enclosingRun;

    Execution(
        @Nullable TestRun test, @Nullable Execution outer, @Nullable Assignment enclosingRun) {

      super(Thread.currentThread());
      this.test = test;

      this.outer = outer;
      this.enclosingRun = enclosingRun;
    }

    /** A parameterized test holds its invocations. */
    boolean isOutermostTest() {
      return test != null && (outer == null || outer.test == null);
    }

    /** Else the thread has taken up that run in the middle of the test. */
    boolean isInside(Assignment run) {
      return run == enclosingRun;
    }
  }
}
