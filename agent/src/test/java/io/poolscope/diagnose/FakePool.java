package io.poolscope.diagnose;

import io.poolscope.model.Activity;
import io.poolscope.model.AwaitedThread;
import io.poolscope.model.Bucket;
import io.poolscope.model.BusyThreads;
import io.poolscope.model.Cause;
import io.poolscope.model.History;
import io.poolscope.model.HistoryPoint;
import io.poolscope.model.Instances;
import io.poolscope.model.LateRun;
import io.poolscope.model.PoolKind;
import io.poolscope.model.PoolKinds;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.Profile;
import io.poolscope.model.QueueState;
import io.poolscope.model.Rates;
import io.poolscope.model.RejectionSite;
import io.poolscope.model.RunState;
import io.poolscope.model.Settings;
import io.poolscope.model.TaskCounts;
import io.poolscope.model.TaskTypeSnapshot;
import io.poolscope.model.ThreadCounts;
import io.poolscope.model.TimeShare;
import io.poolscope.model.Timing;
import io.poolscope.model.TimingTotals;
import io.poolscope.model.WorkerSample;
import io.poolscope.model.WorkerSnapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A pool that moves a second at a time. A test sets its fields between seconds. */
public final class FakePool {
  public static final String FRAME = "acme.Orders.save(Orders.java:42)";
  static final String SUBMITTER = "acme.Api.post(Api.java:7)";

  final String name;
  public PoolKind kind = PoolKinds.THREAD_POOL;
  RunState state = RunState.RUNNING;
  String createdBy;
  Instances instances = new Instances(1, 1, 0, 0, 0, null);
  int threads;
  int max;
  public int capacity = Settings.UNBOUNDED;
  String policy = "abort";
  boolean requeues;
  public int arrivals;
  public double runMillis = 100;
  public int queued;
  int givenUp;
  boolean failing;
  LateRun lateRun;
  int notDue;
  int cancelled;
  List<TaskTypeSnapshot> types;
  public Timing runTime;

  /** How many workers have stopped in their task, and whether they still use CPU now and then. */
  int held;

  boolean heldMove;
  boolean heldAwaitWork;
  public Map<Cause, Double> time = Map.of(Cause.SLEEP, 1.0);
  public int stacks = 100;
  AwaitedThread holder;
  String awaitedPool;

  long heldMillis;
  private long submitted;
  private long completed;
  private long rejected;
  private long removed;
  private long failed;
  private double runSeconds;
  private double progress;
  private int active;
  private History history = History.empty();

  FakePool(String name, int threads) {
    this.name = name;
    this.threads = threads;
    this.max = threads;
    this.createdBy = "acme.Pools." + name + "(Pools.java:1)";
  }

  long threadId(int worker) {
    return name.hashCode() * 10_000L + worker;
  }

  List<Long> threadIds() {
    List<Long> ids = new ArrayList<>();
    for (int worker = 0; worker < threads; worker++) {
      ids.add(threadId(worker));
    }
    return ids;
  }

  PoolSnapshot second() {
    heldMillis = held == 0 ? 0 : heldMillis + 1000;
    progress = progress % 1 + (threads - held) * 1000 / runMillis;
    int finished = Math.min((int) progress, queued + arrivals);
    queued += arrivals - finished;
    queued -= givenUp;
    removed += givenUp;
    failed += failing ? finished : 0;
    runSeconds += finished * runMillis / 1000;
    int refused = capacity < 0 ? 0 : Math.max(0, queued - capacity);
    queued -= refused;
    if (requeues) {
      refused = arrivals;
    }
    submitted += arrivals;
    completed += finished;
    rejected += refused;
    active = queued > 0 ? threads : held + (int) (finished * runMillis / 1000);
    float wait = finished == 0 ? Float.NaN : queued * 1000f / finished;
    history =
        history.plus(
            new HistoryPoint(
                arrivals,
                finished,
                refused,
                givenUp,
                0,
                queued,
                threads,
                active,
                wait,
                (float) runMillis));
    List<WorkerSnapshot> workers = new ArrayList<>();
    for (int worker = 0; worker < threads; worker++) {
      boolean busy = worker < active;
      workers.add(
          new WorkerSnapshot(
              threadId(worker),
              name + "-" + worker,
              Thread.State.WAITING,
              busy,
              busy ? "Save" : null,
              1,
              busy ? Long.valueOf(worker < held ? heldMillis : 0) : null,
              false));
    }
    TaskCounts counts = new TaskCounts(submitted, completed, failed, rejected, removed, 0L);
    Timing waits = timing(finished == 0 ? 0 : completed, wait);
    return new PoolSnapshot(
        name,
        true,
        kind,
        state,
        createdBy,
        instances,
        new Settings(threads, max, capacity, 0L, false, policy),
        new ThreadCounts(threads, active, threads, Math.max(1, threads), null, null),
        new QueueState("LinkedBlockingQueue", queued + notDue, queued, cancelled, null, null),
        counts,
        null,
        new Rates(arrivals, finished, refused),
        waits,
        runTime != null ? runTime : timing(completed, runMillis),
        types != null
            ? types
            : List.of(type("Save", counts, arrivals, wait, runMillis, runSeconds, lateRun)),
        workers,
        history,
        rejected == 0 ? null : new RejectionSite("io-thread-1", "Save", SUBMITTER, false),
        true);
  }

  static TaskTypeSnapshot type(String name, long runs, double rate, double wait, double run) {
    return type(name, new TaskCounts(runs, runs, 0, 0, 0, null), rate, wait, run, 0, null);
  }

  private static TaskTypeSnapshot type(
      String name,
      TaskCounts counts,
      double rate,
      double wait,
      double run,
      double runSeconds,
      LateRun lateRun) {
    long runs = counts.completed;
    return new TaskTypeSnapshot(
        name,
        name,
        List.of(),
        SUBMITTER,
        counts,
        new Rates(rate, rate, 0),
        timing(runs, wait),
        timing(runs, run),
        new TimingTotals(new long[17], 0),
        new TimingTotals(new long[17], runSeconds),
        runs == 0 ? null : run,
        lateRun);
  }

  public static Timing timing(long samples, double millis) {
    return samples == 0
        ? Timing.EMPTY
        : new Timing(
            samples, millis, millis, millis, millis, millis, List.of(new Bucket(millis, samples)));
  }

  Profile profile() {
    List<TimeShare> shares = new ArrayList<>();
    time.forEach(
        (cause, share) ->
            shares.add(
                new TimeShare(
                    List.of(
                        new BusyThreads(
                            new Activity(cause, null, FRAME, false, List.of()),
                            null,
                            share * active)),
                    share)));
    shares.sort((a, b) -> Double.compare(b.share, a.share));
    Map<Long, WorkerSample> samples = new HashMap<>();
    for (int worker = 0; worker < held; worker++) {
      Cause cause = shares.get(0).cause;
      samples.put(
          threadId(worker),
          new WorkerSample(
              1,
              0,
              new Activity(cause, null, FRAME, heldAwaitWork, List.of(FRAME)),
              holder,
              heldMove ? 0 : Math.max(0, heldMillis - 2000),
              cause == Cause.CPU,
              heldAwaitWork,
              false));
    }
    return new Profile(stacks, shares, List.of(), Map.of(), samples, holder, awaitedPool);
  }
}
